<?xml version="1.0"?>
<export><games>
<game><creation_time>1000000000</creation_time><black>Player A</black><white>Player B</white>
<board>h8 h9 i10</board><alt5>g7</alt5><rule>yamaguchi</rule><winner>white</winner><winby>resign</winby></game>
<game><black>Player B</black><white/><board>h8 -- i10</board><winner>unknown</winner></game>
</games></export>
