<?xml version="1.0" encoding="utf-8"?>
<corpus lang="en">
<lexelt item="bank.n">
<instance id="bank.n.1">
<answer instance="bank.n.1" senseid="bank%1:17:01::"/>
<context>
Reeds grew along the muddy <head>banks</head> of the river .
</context>
</instance>
<instance id="bank.n.2">
<answer instance="bank.n.2" senseid="bank%1:14:00::"/>
<context>
The café 's owner asked the <head>bank</head> for a loan .
</context>
</instance>
</lexelt>
</corpus>
