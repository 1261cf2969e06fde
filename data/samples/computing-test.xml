<?xml version="1.0" encoding="UTF-8"?>
<!-- More sentences about software, written for this project; the key is model-labelled. -->
<corpus lang="en">
<text id="d000"><s>Move the <head id="d000.s000.t000">window</head> out of the way.</s></text>
<text id="d001"><s>Why does the <head id="d001.s000.t000">window</head> keep closing?</s></text>
<text id="d002"><s>Open a new <head id="d002.s000.t000">window</head> and look again.</s></text>
<text id="d003"><s>The top of the <head id="d003.s000.t000">tree</head> changes rarely.</s></text>
<text id="d004"><s>This <head id="d004.s000.t000">tree</head> has too many branches.</s></text>
<text id="d005"><s>A young <head id="d005.s000.t000">tree</head> stays balanced.</s></text>
<text id="d006"><s>Which <head id="d006.s000.t000">port</head> did you use?</s></text>
<text id="d007"><s>The second <head id="d007.s000.t000">port</head> is broken.</s></text>
<text id="d008"><s>Nothing came out of the <head id="d008.s000.t000">port</head>.</s></text>
<text id="d009"><s>He spotted a small <head id="d009.s000.t000">bug</head> this morning.</s></text>
<text id="d010"><s>One <head id="d010.s000.t000">bug</head> got away from us.</s></text>
<text id="d011"><s>The same <head id="d011.s000.t000">bug</head> turned up twice.</s></text>
</corpus>
