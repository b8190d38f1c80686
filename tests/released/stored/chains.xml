<?xml version="1.0" encoding="UTF-8"?>
<corpus version="1">
<doc id="a" language="pt" model="default"><NP NO="0" CorefID="0">A Ana</NP> comprou <NP NO="1" CorefID="1">um livro</NP>.  <NP NO="2" CorefID="0">Ela</NP> adorou-<NP NO="3" CorefID="1">o</NP>.
<NP NO="4" CorefID="0" Kind="zero">Disse</NP> que <NP NO="5" CorefID="0" Kind="zero">voltaria</NP>.</doc>
<doc id="2" language="pt" model="default"><NP NO="0" CorefID="0"><NP NO="1" CorefID="1">A Inês</NP> e o Rui</NP> saíram <NP NO="2" CorefID="2">da empresa Sol &amp; Mar</NP>. <NP NO="3" CorefID="0">Eles</NP> gostavam <NP NO="4" CorefID="2">dela</NP>. <NP NO="5" CorefID="1">A Inês</NP> riu.</doc>
<doc id="c" language="pt" model="default"><NP NO="0" CorefID="0">O juiz</NP> chegou. <NP NO="1" CorefID="0">Ele</NP> leu o processo do <NP NO="2" CorefID="0">seu</NP> colega.</doc>
</corpus>
