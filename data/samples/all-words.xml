<?xml version="1.0"?>
<!DOCTYPE corpus SYSTEM "all-words.dtd">
<corpus lang="en">
<text id="d00">
The
<head id="d00.s00.t01">mayor</head>
<head id="d00.s00.t02">borrowed</head>
&dollar;
900
from
the
<head id="d00.s00.t07">bank</head>
.
``
We
ca
n't
<head id="d00.s01.t04" sats="d00.s01.t07">turn</head>
the
<head id="d00.s01.t06">pumps</head>
<sat id="d00.s01.t07">off</sat>
,
''
she
<head id="d00.s01.t11">said</head>
.
</text>
</corpus>
