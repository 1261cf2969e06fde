<?xml version="1.0" encoding="UTF-8"?>
<corpus lang="en" source="samples">
<text id="d000">
<sentence id="d000.s000">
<wf lemma="the" pos="DET">The</wf>
<instance id="d000.s000.t000" lemma="storm" pos="NOUN">storm</instance>
<instance id="d000.s000.t001" lemma="flood" pos="VERB">flooded</instance>
<wf lemma="the" pos="DET">the</wf>
<instance id="d000.s000.t002" lemma="town_hall" pos="NOUN">town hall</instance>
<wf lemma="." pos=".">.</wf>
</sentence>
<sentence id="d000.s001">
<wf lemma="its" pos="PRON">Its</wf>
<wf lemma="cellar" pos="NOUN">cellar</wf>
<wf lemma="be" pos="VERB">is</wf>
<wf lemma="not" pos="ADV">n&apos;t</wf>
<instance id="d000.s001.t000" lemma="dry" pos="ADJ">dry</instance>
<wf lemma="." pos=".">.</wf>
</sentence>
</text>
</corpus>
