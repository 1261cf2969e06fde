<?xml version="1.0" encoding="UTF-8"?>
<!-- Sentences about software, written for this project; the key is model-labelled. -->
<corpus lang="en">
<text id="d000"><s>Close the <head id="d000.s000.t000">window</head> when you have finished.</s></text>
<text id="d001"><s>The <head id="d001.s000.t000">window</head> stays on top of the others.</s></text>
<text id="d002"><s>Drag the <head id="d002.s000.t000">window</head> to the left.</s></text>
<text id="d003"><s>A second <head id="d003.s000.t000">window</head> opens with the details.</s></text>
<text id="d004"><s>The <head id="d004.s000.t000">window</head> was too small to show everything.</s></text>
<text id="d005"><s>Each <head id="d005.s000.t000">window</head> remembers its size.</s></text>
<text id="d006"><s>Nobody had noticed the hidden <head id="d006.s000.t000">window</head>.</s></text>
<text id="d007"><s>The <head id="d007.s000.t000">tree</head> grows by one level.</s></text>
<text id="d008"><s>Each leaf of the <head id="d008.s000.t000">tree</head> holds one value.</s></text>
<text id="d009"><s>We walk the <head id="d009.s000.t000">tree</head> from its root.</s></text>
<text id="d010"><s>A tall <head id="d010.s000.t000">tree</head> is slow to search.</s></text>
<text id="d011"><s>The old <head id="d011.s000.t000">tree</head> is thrown away.</s></text>
<text id="d012"><s>Prune the <head id="d012.s000.t000">tree</head> before you save it.</s></text>
<text id="d013"><s>The two <head id="d013.s000.t000">trees</head> have the same shape.</s></text>
<text id="d014"><s>The <head id="d014.s000.t000">port</head> is busy again.</s></text>
<text id="d015"><s>Try the other <head id="d015.s000.t000">port</head> on the left.</s></text>
<text id="d016"><s>Only one <head id="d016.s000.t000">port</head> was working.</s></text>
<text id="d017"><s>The <head id="d017.s000.t000">port</head> was closed overnight.</s></text>
<text id="d018"><s>All traffic goes through this <head id="d018.s000.t000">port</head>.</s></text>
<text id="d019"><s>The new model has a faster <head id="d019.s000.t000">port</head>.</s></text>
<text id="d020"><s>Dust had blocked both <head id="d020.s000.t000">ports</head>.</s></text>
<text id="d021"><s>We found another <head id="d021.s000.t000">bug</head> yesterday.</s></text>
<text id="d022"><s>The <head id="d022.s000.t000">bug</head> had been there for years.</s></text>
<text id="d023"><s>That <head id="d023.s000.t000">bug</head> is hard to catch.</s></text>
<text id="d024"><s>She killed the last <head id="d024.s000.t000">bug</head> before lunch.</s></text>
<text id="d025"><s>A nasty <head id="d025.s000.t000">bug</head> was hiding in the corner.</s></text>
<text id="d026"><s>The <head id="d026.s000.t000">bugs</head> keep coming back.</s></text>
<text id="d027"><s>Nobody could find the <head id="d027.s000.t000">bug</head>.</s></text>
</corpus>
