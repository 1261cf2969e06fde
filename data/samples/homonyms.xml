<?xml version="1.0" encoding="UTF-8"?>
<!-- Sentences written for this project; homonyms.key holds their model-labelled senses. -->
<corpus lang="en">
<text id="d000"><s>He caught a large <head id="d000.s000.t000">bass</head> in the lake.</s></text>
<text id="d001"><s>She plays the <head id="d001.s000.t000">bass</head> in a jazz quartet.</s></text>
<text id="d002"><s>The <head id="d002.s000.t000">plant</head> employs four hundred welders.</s></text>
<text id="d003"><s>Water the <head id="d003.s000.t000">plant</head> when its leaves begin to droop.</s></text>
<text id="d004"><s>The lambs are born in early <head id="d004.s000.t000">spring</head>.</s></text>
<text id="d005"><s>A broken <head id="d005.s000.t000">spring</head> poked through the mattress.</s></text>
<text id="d006"><s>The villagers drew their water from a hot <head id="d006.s000.t000">spring</head>.</s></text>
<text id="d007"><s>The guard locked the prisoner in his <head id="d007.s000.t000">cell</head>.</s></text>
<text id="d008"><s>The virus enters the <head id="d008.s000.t000">cell</head> and copies its genes.</s></text>
<text id="d009"><s>A <head id="d009.s000.t000">bat</head> flew out of the cave at dusk.</s></text>
<text id="d010"><s>He swung the <head id="d010.s000.t000">bat</head> and missed the ball.</s></text>
<text id="d011"><s>She joined the chess <head id="d011.s000.t000">club</head> last year.</s></text>
<text id="d012"><s>The caveman beat the wolf with a heavy <head id="d012.s000.t000">club</head>.</s></text>
<text id="d013"><s>A grey <head id="d013.s000.t000">seal</head> was basking on the rocks.</s></text>
<text id="d014"><s>Oil leaked through the worn rubber <head id="d014.s000.t000">seal</head>.</s></text>
<text id="d015"><s>The singer's voice rose in <head id="d015.s000.t000">pitch</head>.</s></text>
<text id="d016"><s>The salesman launched into his <head id="d016.s000.t000">pitch</head>.</s></text>
<text id="d017"><s>The hull was coated with tar and <head id="d017.s000.t000">pitch</head>.</s></text>
<text id="d018"><s>She struck a <head id="d018.s000.t000">match</head> and lit the candle.</s></text>
<text id="d019"><s>Our team lost the <head id="d019.s000.t000">match</head> in extra time.</s></text>
<text id="d020"><s>The ship reached <head id="d020.s000.t000">port</head> before the storm.</s></text>
<text id="d021"><s>After dinner they drank <head id="d021.s000.t000">port</head> and ate cheese.</s></text>
<text id="d022"><s>Plug the cable into the <head id="d022.s000.t000">port</head> on the back of the laptop.</s></text>
<text id="d023"><s>The liver is the largest internal <head id="d023.s000.t000">organ</head>.</s></text>
<text id="d024"><s>She plays the <head id="d024.s000.t000">organ</head> in church on Sundays.</s></text>
<text id="d025"><s>The <head id="d025.s000.t000">court</head> ruled that the law was invalid.</s></text>
<text id="d026"><s>The two players walked onto the <head id="d026.s000.t000">court</head> with their rackets.</s></text>
<text id="d027"><s>The loan carries <head id="d027.s000.t000">interest</head> of six percent.</s></text>
<text id="d028"><s>He showed no <head id="d028.s000.t000">interest</head> in the conversation.</s></text>
<text id="d029"><s>This <head id="d029.s000.t000">sentence</head> has no verb in its second clause.</s></text>
<text id="d030"><s>The judge reduced his <head id="d030.s000.t000">sentence</head> to three years.</s></text>
<text id="d031"><s>The surgeon said that the <head id="d031.s000.t000">operation</head> had gone well.</s></text>
<text id="d032"><s>The army began the <head id="d032.s000.t000">operation</head> with an air strike.</s></text>
<text id="d033"><s>The results are listed in the <head id="d033.s000.t000">table</head> below.</s></text>
<text id="d034"><s>He put the lamp on the wooden <head id="d034.s000.t000">table</head>.</s></text>
<text id="d035"><s>The company <head id="d035.s000.t000">fired</head> its manager for theft.</s></text>
<text id="d036"><s>The hunter <head id="d036.s000.t000">fired</head> his rifle twice.</s></text>
<text id="d037"><s>The restaurant <head id="d037.s000.t000">serves</head> breakfast until noon.</s></text>
<text id="d038"><s>He <head id="d038.s000.t000">served</head> ten years in prison.</s></text>
<text id="d039"><s>The hotel <head id="d039.s000.t000">charges</head> ninety dollars a night.</s></text>
<text id="d040"><s>The police <head id="d040.s000.t000">charged</head> him with murder.</s></text>
<text id="d041"><s>The child <head id="d041.s000.t000">drew</head> a picture of a horse.</s></text>
<text id="d042"><s>Two oxen <head id="d042.s000.t000">drew</head> the cart up the hill.</s></text>
<text id="d043"><s>The charity <head id="d043.s000.t000">raised</head> money for the hospital.</s></text>
<text id="d044"><s>She <head id="d044.s000.t000">raised</head> her hand to ask a question.</s></text>
<text id="d045"><s>They <head id="d045.s000.t000">raised</head> three children on a small farm.</s></text>
<text id="d046"><s>The shop <head id="d046.s000.t000">raised</head> its prices again.</s></text>
<text id="d047"><s>The bird perched on a <head id="d047.s000.t000">branch</head> of the oak.</s></text>
<text id="d048"><s>The firm opened a new <head id="d048.s000.t000">branch</head> in Leeds.</s></text>
<text id="d049"><s>The programmer fixed a <head id="d049.s000.t000">bug</head> in the compiler.</s></text>
<text id="d050"><s>A tiny <head id="d050.s000.t000">bug</head> crawled across the leaf.</s></text>
<text id="d051"><s>She is the <head id="d051.s000.t000">brightest</head> student in the class.</s></text>
<text id="d052"><s>The <head id="d052.s000.t000">bright</head> sun hurt our eyes.</s></text>
<text id="d053"><s>Cut the rope with a <head id="d053.s000.t000">sharp</head> knife.</s></text>
<text id="d054"><s>He felt a <head id="d054.s000.t000">sharp</head> pain in his side.</s></text>
<text id="d055"><s>The curry was too <head id="d055.s000.t000">hot</head> for me, with all that chilli.</s></text>
<text id="d056"><s>The tea was too <head id="d056.s000.t000">hot</head> to drink.</s></text>
<text id="d057"><s>They worked <head id="d057.s000.t000">hard</head> all summer.</s></text>
</corpus>
