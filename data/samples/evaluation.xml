<?xml version="1.0" encoding="UTF-8"?>
<!-- Written for bnwsd. The key, evaluation.key, is model-labelled. -->
<corpus lang="en">
<text id="d000">
<sentence id="d000.s000">
<wf lemma="we" pos="PRON">We</wf>
<instance id="d000.s000.t000" lemma="stand" pos="VERB">stood</instance>
<wf lemma="on" pos="ADP">on</wf>
<wf lemma="the" pos="DET">the</wf>
<instance id="d000.s000.t001" lemma="muddy" pos="ADJ">muddy</instance>
<instance id="d000.s000.t002" lemma="bank" pos="NOUN">bank</instance>
<wf lemma="of" pos="ADP">of</wf>
<wf lemma="the" pos="DET">the</wf>
<instance id="d000.s000.t003" lemma="river" pos="NOUN">river</instance>
<wf lemma="." pos=".">.</wf>
</sentence>
<sentence id="d000.s001">
<wf lemma="a" pos="DET">A</wf>
<instance id="d000.s001.t000" lemma="bass" pos="NOUN">bass</instance>
<wf lemma="swim" pos="VERB">swam</wf>
<instance id="d000.s001.t001" lemma="slowly" pos="ADV">slowly</instance>
<wf lemma="past" pos="ADP">past</wf>
<wf lemma="we" pos="PRON">us</wf>
<wf lemma="." pos=".">.</wf>
</sentence>
</text>
<text id="d001">
<sentence id="d001.s000">
<wf lemma="the" pos="DET">The</wf>
<instance id="d001.s000.t000" lemma="bank" pos="NOUN">bank</instance>
<instance id="d001.s000.t001" lemma="raise" pos="VERB">raised</instance>
<wf lemma="its" pos="PRON">its</wf>
<instance id="d001.s000.t002" lemma="interest_rate" pos="NOUN">interest rates</instance>
<wf lemma="." pos=".">.</wf>
</sentence>
<sentence id="d001.s001">
<wf lemma="one" pos="NUM">One</wf>
<instance id="d001.s001.t000" lemma="customer" pos="NOUN">customer</instance>
<instance id="d001.s001.t001" lemma="deposit" pos="VERB">deposited</instance>
<wf lemma="a" pos="DET">a</wf>
<instance id="d001.s001.t002" lemma="check" pos="NOUN">check</instance>
<wf lemma="that" pos="DET">that</wf>
<wf lemma="morning" pos="NOUN">morning</wf>
<wf lemma="." pos=".">.</wf>
</sentence>
</text>
</corpus>
