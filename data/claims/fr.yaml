# How the check of a worded reply reads French. See en.yaml.
stemmer: french
elisions: l d j m t s c n qu jusqu lorsqu puisqu quelqu
grammar: >-
  le la les l un une des du de d au aux ce cet cette ces c ça cela ceci celui celle ceux celles ci il ils elle elles on
  je j me m moi nous vous tu te t se s lui leur leurs y en mon ma mes votre vos notre nos son sa ses est sont être été
  était sera seront serait soit suis sommes êtes a ai as avons avez ont avoir avait aura aurez auront peut peux pouvez
  peuvent pouvons pouvoir pourrez pourra pourrait à dans sur sous par pour avec chez vers entre depuis pendant durant
  lors via dès jusqu jusque et ou mais si quand lorsque lorsqu car donc puis que qu qui quoi dont où comme comment quel
  quelle quels quelles lequel laquelle parce afin ainsi aussi alors très plus même autre autres ne n voici voilà tant
filler: >-
  oui bien sûr absolument effectivement actuellement simplement déjà maintenant encore également merci bonjour bonsoir
  désolé désolée excuses malheureusement ravi plaisir bonne bon nouvelle espère aide aider utile question questions
  réponse savoir sachez notez noter veuillez plaît revoir comprends cependant toutefois pourtant revanche ensuite enfin
  abord exemple suivant suivantes suivez étape étapes façon manière chose plusieurs selon document documents
  documentation source sources information informations détail détails indique indiqué précise mentionne dit dire
  propose proposons proposé proposée fournit fait faire faites font effectuer utiliser utilisez utilise aller allez
  rendez souhaitez voulez essayez possible possibilité option options disponible disponibles permet permettent cas
  recevoir reçoit recevez recevrez obtenir reste restent restera rester raison exact confusion
  trouver trouve trouverez voir suffit besoin faut faudra fois dispose disposez bénéficiez existe passe passer
joiners: et ou mais si quand lorsque lorsqu car puis tandis qui parce sauf
lists: et ou
conditions: si quand lorsque lorsqu fois après avant
negations: pas jamais aucun aucune rien ni nul nulle non impossible indisponible interdit interdite
without: sans
negating_prefixes: in im des
negated: {inutile: nécessaire, facultatif: obligatoire, facultative: obligatoire, optionnel: obligatoire, illimité: limite, illimitée: limite, illimités: limite, illimitées: limite, irréversible: réversible, incompatible: compatible, exclu: inclus, exclus: inclus}
# Phrases, and the one word that stands for each.
rewritten:
  "\\b(?:sans supplément|ne (?:vous )?coûte rien)\\b": gratuit
  "\\bn(?:e |')((?:[\\w']+ ){1,3}?)plus\\b(?! de \\d| que)": "\\1pas"
  "\\bn(?:e |')((?:(?!pas |jamais |rien )[\\w']+ ){1,4}?)qu(?:e\\b|')": "\\1seulement "
asides: >-
  ^(?:Bonjour|Bonsoir|Merci|Désolée?),? [A-ZÉ]\w+(?= ?[,.!])
idioms: >-
  \b(?:non seulement|pas de (?:souci|probl[èe]me)s?|n'h[ée]sitez pas(?: [àa] (?:nous (?:contacter|[ée]crire)|me (?:le )?demander|revenir vers \w+))?|n'oubliez pas|ne vous inqui[ée]tez pas|ou non|tout d'abord|tout [àa] fait|du tout|tout de suite|en tout|bonne (?:journ[ée]e|soir[ée]e)|[àa] votre disposition|merci (?:de|pour) votre \w+)\b
every: tout tous toute toutes toujours partout quiconque importe
determiners: tout tous toute toutes importe
each: chaque chacun chacune entier entière ensemble
only: seulement uniquement seul seule seuls seules exclusivement réservé réservée réservés réservées
some: certains certaines quelques plupart parfois souvent généralement sauf
absolutes: (?<!pouvez )\btoujours\b|\b(?:dans tous les cas|systematiquement|quel(?:le)? que soit)\b
provisos: >-
  \b(?:si|lorsque|sauf|seulement|uniquement|a condition|(?:a partir de|des|au-dela de|plus de|moins de|au moins|jusqu'a|sous) [$€£]?\d+)\b
advice: >-
  \b(?:peut-etre|consultez|conseille|conseillons|recommand\w+|il est (?:important|preferable) de|en resume|j'espere)\b
commits: >-
  \b(?:nous|notre|nos|vous \w+(?:ra|ront)|recevrez|beneficie\w+|comprend|inclut|inclus)\b
bare_yes: ^\W*(?:oui|absolument)\b
bare_no: ^\W*non\s*(?:[,.!;:—–-]|$)
speaks_of_sources:
  - >-
    \b(?:documents?|documentation|sources?|pages?|passages?|articles?|textes?|informations?|faq|resultats?)\b[^,;]{0,40}?\bn(?:e |')(?:l[e'] ?|en )?(?:di[st]|precis|mentionn|indiqu|contien|donn|parl|expliqu|couvr|abord|repond|fourni|permettent pas de)
  - >-
    \bje n(?:e |')(?:\w+ ){1,2}(?:pas|rien|aucune?)\b|\baucune (?:information|mention|precision)\b
  - >-
    \bpas (?:precise|mentionne|indique|documente)e?s?\b
contrast: \b(?:mais|cependant|toutefois|pourtant|en revanche|donc|car)\b|;|\s[—–-]\s|—|:\s|,\s(?=(?:et )?(?:il|elle|vous|nous|le|la|les|tous|votre|notre)\b)
asks_for: ^\W*(?:dites-moi|indiquez-moi|donnez-moi|precisez-moi|merci de m'indiquer|j'ai besoin de (?:savoir|votre))\b
turns_to_asking: >-
  [,;:—–] ?(?:alors |et )?(?:\w+-(?:vous|je)|est-ce|d'accord)\b
acts:
  verbs: >-
    annuler résilier rembourser supprimer fermer clôturer réinitialiser modifier changer mettre réserver planifier
    commander envoyer renvoyer transmettre transférer prévenir contacter traiter appliquer ajouter créditer débiter
    prolonger renouveler activer réactiver désactiver débloquer bloquer suspendre restaurer créer ouvrir enregistrer
    noter inscrire désinscrire corriger résoudre valider confirmer expédier accorder offrir effectuer procéder occuper
    émettre passer
  harmless: trouver verifier chercher regarder lire voir dire calculer consulter trouve verifie cherche regarde compris lu vu dit indique mentionne explique calcule consulte pu ete eu besoin bien une le de
  irregular: {mis: mettre, mise: mettre, transmis: transmettre, transmise: transmettre, ouvert: ouvrir, offert: offrir, emis: émettre, resolu: résoudre, inscrit: inscrire}
  by_me:
    - >-
      \b(?:j'ai|je (?:vous |l'|les |vous l')ai)(?: (?:bien|deja|aussi|donc|\w+ment))* (?P<verb>\w+(?:ee?s?|is?|ise|u|ert|it))\b
    - \bje viens d(?:e |')(?:vous |le |la |les |l')?(?P<verb>\w+)
  reported:
    - >-
      \bnous (?:vous |l'|les )?avons(?: (?:bien|deja|aussi|donc|\w+ment))* (?P<verb>\w+)
    - >-
      \b(?:a|ont|avez)(?: (?:bien|deja|\w+ment))* ete(?: (?:bien|\w+ment))? (?P<verb>\w+)
    - \b(?:est|sont|etes) (?:maintenant|desormais|a present|bien) (?P<verb>\w+)
    - \b(?:nous venons|vient|viennent) d(?:e |')(?:etre |vous |l')?(?P<verb>\w+)
    - >-
      ^\W*(?:\w+, )?vo(?:tre|s)(?: [\w'-]+){1,3} (?:est|sont) (?P<verb>(?:annul|resili|confirm|rembours|supprim|reserv)ee?s?)\W*$
    - \bje (?:vais |peux )?(?:vous |le |la |les |l'|m'en |m')?(?P<verb>\w+)
  done: ^\W*(?:voila\W+)?(?:c'est (?:fait|regle)|fait\s*[.!])
  yours: votre vos
  accounts: abonnement compte commande réservation remboursement paiement carte facture ticket
alike:
  price: prix coût coûte coûter tarif frais revient
  free: gratuit gratuite gratuitement offert offerte offrons
  discount: remise réduction rabais promo promotion
  refund: rembourser remboursement remboursable
  voucher: coupon
  gift: cadeau bonus
  guarantee: garantie garantir
  credit: crédit créditer
  compensation: dédommagement indemnité
  trial: essai
  pay: payer paiement régler règlement payant paie
  invoice: facture facturation facturer
  buy: acheter achat
  order: commande commander
  plan: forfait formule offre plan pack
  subscription: abonnement abonner
  cancel: annuler annulation résilier résiliation
  delete: supprimer suppression effacer retirer enlever
  change: changer modifier modification éditer
  create: créer création ajouter ajout
  choose: choisir sélectionner choix
  click: cliquer appuyer
  open: ouvrir ouvrez ouvert accéder
  close: fermer clôturer
  enter: saisir entrer renseigner remplir taper
  record: enregistrer conserver stocker garder noter
  send: envoyer envoi envoie transmettre
  show: afficher apparaître visible consulter
  include: inclure inclus inclut comprend compris contient
  require: doit devez doivent devoir devrez nécessaire obligatoire requis exige nécessite
  enable: activer activation
  disable: désactiver désactivation
  start: commencer démarrer début lancer
  end: fin terminer finir expirer
  last: dure durée durer
  contact: contacter joindre
  deliver: livrer livraison expédier expédition
  return: retour retourner
  book: réserver réservation
  check: vérifier contrôler
  configure: configurer configuration paramètre paramétrer réglage
  connect: connecter connexion intégration
  work: fonctionner marche
  user: utilisateur personne membre
  customer: client acheteur
  team: équipe
  company: entreprise société organisation
  account: compte
  email: email mail courriel
  phone: téléphone
  address: adresse
  card: carte
  data: données
  file: fichier
  app: application appli
  site: site
  product: produit article
  project: projet
  task: tâche
  report: rapport
  problem: problème erreur souci
  support: support assistance
  backup: sauvegarde
  request: demande demander
  limit: limite limiter plafond restreint
  quote: devis
  automatic: automatique automatiquement
  manual: manuel manuellement
  immediate: immédiatement aussitôt immédiat
  time: temps moment délai
  minute: minute
  hour: heure
  day: jour journée quotidien quotidienne quotidiennement
  week: semaine hebdomadaire
  month: mois mensuel mensuelle
  year: an ans année annuel annuelle
  monday: lundi
  tuesday: mardi
  wednesday: mercredi
  thursday: jeudi
  friday: vendredi
  saturday: samedi
  sunday: dimanche
  before: avant préalable avance
  after: après
  most: maximum maximal
  least: minimum minimal moins
  increase: augmenter
  decrease: diminuer baisser
  public: public publique
  private: privé
  admin: admin administrateur
  new: nouveau nouvel
  big: grand gros
