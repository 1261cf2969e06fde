<contextfile concordance="samples">
<context filename="harbour" paras="yes">
<p pnum="1">
<s snum="1">
<wf cmd="done" rdf="person" pos="NNP" lemma="person" wnsn="1" lexsn="1:03:00::" pn="person">Mr._Baker</wf>
<wf cmd="done" rdf="turn_off" pos="VB" lemma="turn_off" wnsn="1" lexsn="2:35:00::">turned</wf>
<wf cmd="ignore" pos="DT">the</wf>
<wf cmd="done" pos="NN" lemma="engine" wnsn="1" lexsn="1:06:00::">engine</wf>
<wf cmd="ignore" dc="-3" pos="RB">off</wf>
<punc>.</punc>
</s>
</p>
<p pnum="2">
<s snum="2">
<wf cmd="ignore" pos="DT">The</wf>
<wf cmd="done" pos="NN" lemma="bank" wnsn="2;9" lexsn="1:14:00::;1:06:00::">bank</wf>
<wf cmd="done" pos="VB" lemma="stay_shut" wnsn="0" lexsn="2:42:00::">stayed_shut</wf>
<punc>.</punc>
</s>
</p>
</context>
</contextfile>
