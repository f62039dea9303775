# How the check of a worded reply reads German. See en.yaml.
stemmer: german
capital_nouns: true
grammar: >-
  der die das den dem des ein eine einen einem einer eines dieser diese dieses diesem diesen ich du er sie es wir ihr
  ihnen ihre ihren ihrem ihrer uns unser unsere unseren unserem unserer mich mir dich dir dein deine mein meine sich
  ist sind bin bist sein waren wird werden wurde wurden hat haben habe hast kann kannst können könnte soll sollten
  in im ins an am auf aus bei beim mit nach von vom zu zum zur für über unter um bis ab durch innerhalb zwischen pro per
  und oder aber wenn falls sofern sobald weil dass ob als wie wo welche welcher dann auch sehr da dort hier sondern
filler: >-
  ja gern gerne natürlich selbstverständlich bitte danke dank vielen hallo guten leider entschuldigung einfach bereits
  schon noch jetzt derzeit aktuell außerdem jedoch allerdings also etwa ca circa ungefähr frage fragen antwort helfen
  hilfe weitere laut information informationen möglich gibt bieten bietet erhalten bekommen beträgt betragen liegt
joiners: und oder aber wenn falls sofern sobald weil während sondern außer
lists: und oder
conditions: wenn falls sofern sobald ob nachdem bevor
negations: nicht kein keine keinen keinem keiner keines keinerlei nie niemals nichts niemand nirgends weder unmöglich
without: ohne
negating_prefixes: un
negated: {unbegrenzt: begrenzt, unbegrenzte: begrenzt, unbegrenzten: begrenzt, unbegrenzter: begrenzt, unbeschränkt: begrenzt}
rewritten:
  "\\b(?:versandkostenfrei|portofrei)\\w*": versand kostenlos
  "\\bversandkosten\\b": versand kosten
idioms: >-
  \b(?:nicht nur|kein problem|keine sorge|zögern sie nicht|oder nicht|vor allem|alles klar|alles gute)\b
every: alle allen aller alles immer stets jederzeit überall ausnahmslos grundsätzlich
determiners: alle allen aller
each: jede jeder jedes jeden jedem beide ganze gesamte
only: nur ausschließlich lediglich
some: einige manche meisten meist meistens manchmal oft teilweise außer
absolutes: \b(?:immer|stets|ausnahmslos|grundsatzlich|generell|in jedem fall|jede[rmns]? bestell\w+)\b
provisos: >-
  \b(?:wenn|falls|sofern|solange|nur|ausser|(?:ab|uber|unter|bis(?: zu)?|mindestens|innerhalb von) (?:[a-z]+ ){0,3}[$€£]?\d+)\b
bare_yes: ^\W*ja\b
bare_no: ^\W*nein\s*(?:[,.!;:—–-]|$)
alike:
  price: preis kosten kostet gebühr
  free: kostenlos kostenfrei gratis umsonst
  discount: rabatt
  refund: erstattung erstatten rückerstattung
  voucher: gutschein
  guarantee: garantie
  order: bestellung bestellen
  deliver: versand lieferung liefern geliefert versenden
  return: rückgabe zurückgeben rücksendung
  product: produkt artikel ware
  user: nutzer benutzer
  limit: begrenzt begrenzung limit
  last: dauert dauern
  minute: minute
  hour: stunde
  day: tag täglich werktag
  week: woche wöchentlich
  month: monat monatlich
  year: jahr jährlich
