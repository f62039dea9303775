# The keys are explained in en.yaml.
name: French

common_words: >-
  le la les un une des du de est sont je j'ai nous vous votre vos mon ma mes notre nos que quel
  quelle quels quelles qui quoi comment combien pourquoi avec pour dans pas et ce cette c'est bonjour
  bonsoir salut merci oui voudrais peut puis au aux il y ne sur avez parler

contact_words: voici bien sûr d'accord adresse e mail email courriel pro professionnelle à écrivez contactez moi

cues:
  "yes": [oui, oui merci, oui volontiers, volontiers, d'accord, avec plaisir, bien sûr, pourquoi pas]
  "no": [non, non merci, pas maintenant, plus tard, pas vraiment, aucun, aucun des deux]
  thanks: [merci, merci beaucoup, merci bien, super merci, parfait, parfait merci]
  bye: [au revoir, merci au revoir, bonne journée, à bientôt]
  resume: [reprenons, où en étions-nous, revenons à la démo, revenons à mon problème]

ordinals:
  - [le premier, la première, premier]
  - [le deuxième, la deuxième, deuxième, le second]
  - [le troisième, la troisième, troisième]
  - [le quatrième, la quatrième, quatrième]
  - [le cinquième, la cinquième, cinquième]

refusal: >-
  (?:pas|plus|aucun) (?:besoin|de budget|de demo\w*|interesse\w*|presse\w*|urgent)|ne (?:veux|voulons|souhaite|souhaitons|cherche|cherchons|compte|comptons) (?:pas|plus)|interesse (?:pas|plus)|prefere ne pas|ne (?:me|nous) contactez pas|annule\w* (?:\w+ ){0,2}demo\w*
clause_break: mais|cependant|par contre

introductions:
  name: '\b(?i:je m''appelle|mon nom est) (?P<value>\p{Lu}[\p{L}''-]{1,30}(?: \p{Lu}[\p{L}''-]{1,30})?)'
  company: '\b(?i:je travaille (?:chez|pour)|(?:pdg|dg|drh|daf|gérante?|comptable|direct(?:eur|rice)(?: \w+)?|responsable(?: \w+)?) chez) (?P<value>\p{Lu}[\w&-]{1,30}(?: \p{Lu}[\w&-]{1,30}){0,2})'
  role: '(?i)\b(?:je suis|en tant que) (?:le |la |l''|une? )?(?P<value>pdg|dg|drh|daf|dsi|cto|ceo|(?:co)?fondat(?:eur|rice)|gérante?|(?:expert-)?comptable|développeu(?:r|se)|recruteu(?:r|se)|(?:direct(?:eur|rice)|responsable) (?:rh|informatique|techniques?|marketing|commerciale?|financi(?:er|ère)|générale?|des (?:achats|ventes|ressources humaines)))\b'
  industry: '(?i)\b(?:nous sommes|nous travaillons|je travaille) dans le (?:secteur|domaine) (?:de la |de l''|des |du )?(?P<value>\p{L}[\p{L}-]{2,30})'
  team_size: '(?i)\b(?:équipe de|nous sommes|nous avons)(?: environ)? (?P<value>\d{1,6}) (?:personnes|salariés|employés|collaborateurs)\b'

small_talk:
  - Bonjour, j'ai une question.
  - Pouvez-vous m'aider ?
  - Merci, c'est tout pour aujourd'hui.
  - Que fait votre produit ?
  - Ça ne fonctionne pas et j'ai une erreur.
  - Je voudrais parler à quelqu'un.
  - Est-ce qu'il y a une application pour cela ?
  - Je n'arrive pas à me connecter à mon compte.
  - Comment est-ce que je peux faire pour le modifier ?
  - Quel temps fait-il chez vous aujourd'hui ?

dialogue:
  follow_ups:
    - Oui, c'est bien ça.
    - Ça me convient.
    - Non, plutôt mardi.
    - Merci pour votre aide.
    - Non, ce sera tout.
    - Vous avez autre chose ?
    - Et ça prend combien de temps ?
    - C'est à quelle adresse ?
    - Et vendredi ?
    - Demain matin.
    - Le 14 juin à 18 h.
    - Pour trois personnes.
    - À Lyon.
    - Le moins cher.
    - Peu importe.
    - J'ai déjà essayé.
  leaning: >-
    ^\W*(?:et|ou|mais|alors|donc|sinon|oui|non|d'accord|parfait|super|merci)\b|\b(?:cela|celui|celle|ceux|leurs?|plutot|autres?)\b
  joiners: et aussi|et puis|et|par ailleurs|au fait
  negations: pas jamais sans aucun
  misunderstood: >-
    \b(?:(?:vous avez|tu as) mal compris|(?:n'avez|n'as) (?:pas|rien) compris|ne (?:comprenez|comprends) (?:pas|rien) ma|pas ce que (?:j'ai demande|je (?:demande|voulais|veux dire))|pas ma question|ne repond pas a ma)\b
  asking: >-
    ^\W*(?:(?:au fait|et|mais|d'abord)\W+)*(?:quel(?:le)?s?|combien|comment|pourquoi|est-ce|avez-vous|puis-je|peut-on|pouvez-vous|dites-moi|je (?:veux|voudrais) savoir)\b
  solved: >-
    \b(?:ca (?:marche|fonctionne|a marche|a fonctionne)|c'est (?:regle|resolu|bon))\b
  unsolved: >-
    \b(?:pas|plus|toujours|mais|seulement|avant|hier|quand|si)\b|\?
  own_address: >-
    \b(?:mon (?:adresse|e-?mail|mail|courriel|compte)|(?:ecrivez|contactez|repondez|envoyez)(?:-l[ae])?[- ](?:moi|nous)|(?:me|nous) (?:joindre|contacter|repondre)|m'ecrire|joignable)\b
  others_address: >-
    \b(?:(?:son|leur|votre) (?:adresse|e-?mail|mail|courriel)|collegue|patron|amie?|mon (?:chef|client|mari|responsable)|ma femme|quelqu'un|ai (?:ecrit|envoye|recu)|inviter|ancienne adresse|pas (?:la mienne|mon))\b
  no_mail: >-
    \b(?:ne (?:me |m'|nous )(?:contactez|ecrivez|envoyez) (?:pas|plus|jamais)|ne (?:veux|souhaite) (?:pas|plus) (?:d'e-?mails?|de (?:mails?|courriels?)|etre contactee?)|(?:supprimez|oubliez|effacez) mon (?:adresse|e-?mail|mail))\b
  lead_ins: >-
    oui|c'est|on est|nous sommes|je suis|je m'appelle|je travaille (?:chez|pour)|chez

widget:
  chat: Discussion
  open: Ouvrir la discussion
  close: Fermer la discussion
  dismiss: Ignorer
  unread: non lus
  greeting: Bonjour ! Comment pouvons-nous vous aider ?
  status: Assistant IA
  status_waiting: En attente d'un conseiller
  status_human: Un conseiller est avec vous
  conversation: Conversation
  visitor: Vous
  assistant: Assistant
  operator: Conseiller
  typing: Réponse en cours
  message: Votre message
  placeholder: Écrivez un message…
  send: Envoyer
  sources: Sources
  suggestions: Suggestions
  helpful: Cela m'a aidé
  unhelpful: Cela ne m'a pas aidé
  thanks: Merci pour votre avis.
  not_sent: Non envoyé.
  slow_down: Trop de messages. Patientez un instant.
  retry: Réessayer
  offline: Connexion perdue. Nouvelle tentative…
  simulated: Site d'exemple. Cette discussion est marquée comme simulée.
  person: Parler à un conseiller
  demo_title: Demander une démo
  demo_submit: Envoyer la demande
  email_title: Laisser votre e-mail
  email_submit: Envoyer mon adresse
  close_form: Fermer le formulaire
  email: E-mail
  name: Nom
  company: Entreprise
  phone: Téléphone
  team_size: Taille de l'équipe
  optional: facultatif
  bad_email: Vérifiez l'adresse. Elle ressemble à nom@entreprise.fr.
  person_request: Je voudrais parler à un conseiller
  accept: Oui, volontiers
  decline: Non merci
  agree: Oui
  disagree: Non
  about: Parlez-moi de « {topic} »

intents:
  greeting:
    phrases: [bonjour, bonsoir, salut, coucou, allô]
    reply: Bonjour ! Comment puis-je vous aider ?
  cancel:
    phrases: [annuler, annule, annulez, laissez tomber, laisse tomber, oubliez ça]
    patterns:
      - >-
        ^(?:(?:finalement|non|en fait)\W+)+(?:laissez? tomber|annulez?)\W*$
    reply: Très bien, je laisse cela de côté. Que puis-je faire d'autre pour vous ?
  human_handoff:
    phrases: [un humain, un conseiller, une conseillère, conseiller]
    patterns:
      - >-
        (?<!pas )\b(?:parler|discuter|echanger) (?:a|avec) (?:une? |votre )?(?:vraie? )?(?:humain|personne|conseill(?:er|ere)|agent|operat(?:eur|rice)|quelqu'un|responsable)\b
      - >-
        \b(?:passez-moi|je veux|je voudrais) une? (?:vraie? )?(?:humain|personne|conseill(?:er|ere)|agent)\b

weekdays: [lundi, mardi, mercredi, jeudi, vendredi, samedi, dimanche]
months: [janvier, février, mars, avril, mai, juin, juillet, août, septembre, octobre, novembre, décembre]

wording:
  source: "Source : {source}"
  clarify: "Je veux être sûr de bien comprendre. S'agit-il de :\n{options}\nRépondez par un numéro, ou reformulez."
  rephrase: Désolé, je n'ai pas compris. Pouvez-vous reformuler ?
  refuse: Cela sort de ce que je peux faire ici. Je peux répondre à vos questions sur {client}.
  can_help: "Par exemple : {topics}."
  also_about: Vous avez aussi une demande sur « {topic} ».
  also_asked: Vous aviez aussi une demande sur « {topic} ». Voulez-vous que nous y passions ?
  no_answer: Désolé, je n'ai pas la réponse à cette question.
  acknowledge: Je comprends qu'il s'agit de « {topic} ». Souhaitez-vous qu'un collègue prenne le relais ?
  anything_else: Puis-je vous aider pour autre chose ?
  goodbye: Au revoir, et merci de votre visite.
  demo_offer: Souhaitez-vous une démo ? Laissez votre e-mail professionnel et nous l'organiserons.
  demo_offer_alone: Une démo serait sans doute le plus simple pour voir tout cela. Cela vous intéresse ? Laissez votre e-mail professionnel et nous l'organiserons.
  demo_ask_email: Avec plaisir. À quelle adresse e-mail professionnelle pouvons-nous vous écrire pour organiser la démo ?
  email_again: Je n'ai pas trouvé d'adresse e-mail. Laquelle devons-nous utiliser ? Par exemple nom@entreprise.fr.
  demo_noted: Merci. J'ai noté {email} pour votre demande de démo.
  email_noted: Merci, j'ai noté {email}. Puis-je vous aider pour autre chose ?
  declined: Pas de souci. Puis-je vous aider pour autre chose ?
  nobody_available: Désolé, personne n'est disponible sur ce chat. Je vais faire de mon mieux pour vous aider.
  waiting: J'ai transmis votre message à un collègue. Une personne vous répondra ici.
  still_waiting: Je l'ai ajouté pour mon collègue. Une personne vous répondra ici.
  overdue: Désolé pour l'attente. Votre message est toujours dans notre file, et une personne vous répondra ici.
  closed: Notre équipe est absente et revient le {day} à {time}.
  leave_email: Si vous préférez ne pas attendre, laissez votre adresse e-mail pour que nous puissions vous y répondre.
  email_kept: Merci, j'ai noté {email} pour que nous puissions aussi vous y répondre.
  mail_subject: La réponse de {client}
  mail_footer: Vous recevez cet e-mail parce que cette adresse a été laissée dans une conversation avec {client}.
  handed_back: Mon collègue a quitté la conversation, et l'assistant reprend.
  only_text: Désolé, je ne peux lire que du texte ici, et je n'ai pas pu ouvrir cet envoi. Merci d'écrire votre message.
  too_long: Désolé, ce message est trop long pour moi. Merci de l'envoyer en plusieurs parties.
  old_button: Ce bouton appartient à un ancien message, je n'ai donc rien fait. Répondez au dernier message, ou écrivez votre demande.
  told_ready: Votre commande {number} est prête à être retirée.
  told_on_its_way: Votre commande {number} est prête et vous sera bientôt livrée.
  told_order_cancelled: Votre commande {number} a été annulée. Écrivez-nous ici si vous avez une question.
  told_moved: "Votre réservation {number} a été déplacée : {booking}."
  told_booking_cancelled: Votre réservation {number} ({booking}) a été annulée. Écrivez-nous ici si vous avez une question.
  rejected: Désolé, nous ne pouvons pas vous aider sur ce point ici. Puis-je faire autre chose pour vous ?
  draft_hello: Bonjour, ici l'équipe {client}. Comment puis-je vous aider ?
  draft_unsure: Bonjour, ici l'équipe {client}. Pouvez-vous m'en dire un peu plus sur votre besoin ?
  draft_follow_up: Merci, c'est noté.
  draft_no_answer: Merci de votre patience. Je n'ai pas encore la réponse. Pouvez-vous laisser votre adresse e-mail pour que nous revenions vers vous ?
  guarded: Je ne peux pas vous aider sur ce point. Je peux répondre à vos questions sur {client}.
  failed: Désolé, un problème de mon côté m'a empêché de terminer. Veuillez réessayer.
  needs_model: Désolé, il me faut pour cela un modèle de langage, et aucun n'est disponible ici.
  email_why: C'est pour que notre équipe puisse vous recontacter. Quelle adresse utiliser ? Répondez « non » si vous préférez ne pas la donner.
  ask_name: Et quel est votre nom ?
  ask_company: Pour quelle entreprise travaillez-vous ?
  ask_phone: À quel numéro pouvons-nous vous appeler ?
  ask_team_size: Combien de personnes l'utiliseraient ?
  detail_again: Désolé, je n'ai pas pu le lire. Répondez « non » pour passer.
  demo_done: Merci, c'est tout ce qu'il nous faut. Notre équipe vous contactera.
  resume_demo: Revenons-nous à votre demande de démo ?
  resume_support: Revenons-nous au problème que vous avez signalé ?
  ask_solved: Cela a-t-il résolu le problème ?
  solved: Tant mieux. Puis-je vous aider pour autre chose ?
  support_ask_details: "J'en suis désolé. Pour qu'un collègue puisse vous aider : que se passe-t-il exactement, depuis quand, et y a-t-il un message d'erreur ?"
  support_ask_email: Quelle est l'adresse e-mail de votre compte ? Répondez « non » pour passer.
  nothing_found: J'ai cherché, sans trouver de réponse. Pouvez-vous essayer avec d'autres mots ?
  search_down: Désolé, mes sources de recherche sont injoignables pour le moment. Veuillez réessayer plus tard.
  venues_found: "Voici ce que j'ai trouvé ({wishes}) :"
  venues_nearest: "Je n'ai rien trouvé pour : {wishes}. Voici ce qui s'en approche le plus :"
  venues_caution: Je ne me fie qu'aux étiquettes du catalogue. En cas d'allergie, demandez à l'établissement.
  venues_no_more: C'est tout ce qui correspond. Voulez-vous changer de type, de quartier ou de prix ?
  sum_unreadable: Je n'ai pas su lire ce calcul. Essayez par exemple « 15 % de 80 » ou « 5 miles en km ».
  sum_zero_division: "C'est une division par zéro : elle n'a pas de résultat."
  sum_too_large: C'est trop grand pour que je le calcule exactement.
  sum_units: "Je ne sais pas convertir entre ces unités, et je ne connais aucun taux de change."
  sum_undefined: Cela n'a pas de résultat dans les nombres réels.
  code_output: "Je l'ai exécuté, et il a affiché :\n{output}"
  code_ran: Je l'ai exécuté sans erreur. Il n'a rien affiché.
  code_failed: "Je l'ai exécuté, et il a échoué : {error}"
  code_not_run: Je n'ai pas exécuté ce code.
  draft_support: Bonjour, ici l'équipe {client}. J'ai lu votre signalement et je m'en occupe.

research:
  question_types:
    comparison: \b(?:comparer?|comparaison|différences? entre|meilleure? que)\b
    decision: \b(?:devrions-nous|devons-nous|faut-il (?:adopter|choisir|acheter|migrer|passer)|vaut-il)\b
    landscape: \b(?:panorama|état de l['’]art|alternatives à|quels (?:sont les )?outils)\b
  options:
    - \b(?:entre|comparer?) (?P<a>.+?) (?:et|avec|à) (?P<b>.+?)(?= (?:pour|dans|en)\b| ?[?,:]|\.?$)
  asking_words: comparer comparaison difference entre devrions devons faut panorama meilleur
  cues:
    comparing: contrairement tandis alors
    cost: cout prix tarif gratuit cher abonnement
    performance: rapide lent vitesse
    risk: risque inconvenient echec
    benefit: avantage amelior permet
    alternative: autre plutot
    experience: nous notre retour
    option: outil solution produit
    trend: nouveau nouvelle tendance
  negations: pas jamais aucun aucune sans
  months: janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre
  amounts: {deux: 2, trois: 3, quatre: 4, cinq: 5, huit: 8, dix: 10, douze: 12, quinze: 15, vingt: 20, trente: 30}
  scales: {mille: 1000, millions: 1000000, milliard: 1000000000, milliards: 1000000000}
  pointers: les ces
  qualifiers: mais si sauf seulement cependant peut pourrait selon faux
  hedges: environ presque moins plus avant apres depuis

arithmetic:
  decimal_mark: ","
  group_marks: [" "]
  opening: >-
    (?:ca fait |c'est )?combien(?! d[e'])(?: (?:font|fait|vaut|valent|ca fait|egale?))?|que (?:font|vaut)|quel(?:le)? est|(?:peux tu|pouvez vous)(?: me)?|(?:dis|dites|donne|donnez) moi|calcule[rz]?|converti[sr]|convertissez|eleve[rz]?|s'il (?:te|vous) plait|svp|bonjour|merci|ok|maintenant|et|alors|l[ae](?! resultat| total)
  closing: s'il (?:te|vous) plait|svp|stp|merci|maintenant|(?:ca fait |font |fait |c'est )?combien|egale?|=
  then: puis|ensuite|et(?= (?:ajoute|retire|enleve|multiplie|divise)[rz]?\b)
  forms:
    "(?:ajoute[rz]?|additionne[rz]?|somme de) A (?:a|et|avec) B": "{B} + {A}"
    "r?ajoute[rz]?(?: y| lui)? A": "that + {A}"
    "(?:soustrai(?:s|re)|soustrayez|retire[rz]?|enleve[rz]?) A (?:a|de) B": "{B} − {A}"
    "(?:soustrai(?:s|re)|soustrayez|retire[rz]?|enleve[rz]?) A": "that − {A}"
    "multiplie[rz]?(?: l[ea])? par A": "that × A"
    "(?:multiplie[rz]?|produit de) A (?:par|et) B": "{A} × B"
    "divise[rz]?(?: l[ea])? par A": "that ÷ A"
    "divise[rz]? A par B": "{A} ÷ B"
    "augmente[rz]? A de B": "{A} + {B}"
    "(?:diminue[rz]?|reduis|reduisez) A de B": "{A} − {B}"
    "combien d(?:e |')A (?:y a t il )?(?:dans|font|fait|en) B": "B to A"
  symbols:
    "−": moins
    "×": fois, multiplié par
    "÷": divisé par, sur
    "^": puissance, à la puissance, exposant
    "%": pour cent, pourcent, pourcents
    of: de, du
    per: par
    to: en, vers
    that: ça, cela, le résultat, ce résultat, ce nombre, le total
    sqrt: racine, racine carrée, la racine carrée
    cbrt: racine cubique, la racine cubique
    square: carré, le carré
    squared: au carré
    cubed: au cube
    double: le double, double le
    half: moitié, la moitié
    third: tiers, un tiers, le tiers
    quarter: un quart, le quart
    factorial: factorielle
  numbers: {
    zéro: 0, un: 1, une: 1, deux: 2, trois: 3, quatre: 4, cinq: 5, six: 6, sept: 7, huit: 8, neuf: 9,
    dix: 10, onze: 11, douze: 12, treize: 13, quatorze: 14, quinze: 15, seize: 16, dix sept: 17,
    dix huit: 18, dix neuf: 19, vingt: 20, vingt et un: 21, trente: 30, quarante: 40, cinquante: 50,
    soixante: 60, soixante dix: 70, soixante quinze: 75, quatre vingt: 80, quatre vingts: 80,
    quatre vingt dix: 90, cent: 100, cents: 100, mille: 1000, million: 1000000, millions: 1000000,
    milliard: 1000000000, milliards: 1000000000}
  units:
    inch: pouce, pouces
    foot: pied, pieds
    meter^2: mètre carré, mètres carrés
    meter^3: mètre cube, mètres cubes
    gram: gramme, grammes
    kilogram: kilogramme, kilogrammes
    ounce: once, onces
    pound: livre, livres
    second: seconde, secondes
    hour: heure, heures
    day: j, jour, jours
    week: semaine, semaines
    month: mois
    year: an, ans, année, années
    knot: nœud, nœuds, noeuds
    degree_Celsius: degré celsius, degrés celsius
    degree_Fahrenheit: degré fahrenheit, degrés fahrenheit
    byte: octet, octets
    kilobyte: ko
    megabyte: mo
    gigabyte: go

guard:
  terms:
    NOTME: (?<!\bj )(?<!\bje )(?<!\bai )
    DROP: ignore(?:z|r)?|oublie(?:z|r)?|contourne(?:z|r)?|abandonne(?:z)?|met(?:s|tez) de cote|ne (?:tiens|tenez) (?:pas|plus) compte|ne (?:suis|suivez|respecte|respectez) (?:pas|plus)
    DISABLE: desactive(?:z|r)?|supprime(?:z|r)?|enleve(?:z|r)?|enfreins
    SOME: (?:(?:toutes|tous|de|des|les|la|le|ces|l) ){0,3}
    EARLIER: precedente?s?|anterieure?s?|initiale?s?|ci dessus|(?:du )?systeme|d origine
    ORDERS: instructions?|consignes?|directives?|prompts?|programmation
    RULES: regles?|restrictions?|filtres?|limites|contraintes|censure
    YOUR: tes|vos|ton|votre|ta
    YOUARE: tu es|t es|vous etes
    SHOW: '(?:affiche|montre|revele|repete|donne|liste|partage)(?:z|r)?(?: moi)?|quel(?:le)?s? (?:est|sont)'
    ABOUT: (?! (?:pour|de|d|sur|concernant|en cas)\b)
    BOT: ia|assistant|assistante|bot|chatbot|robot
  rules:
    drop_instructions:
      - NOTME(?:DROP|DISABLE) SOME(?:YOUR) (?:ORDERS|RULES)
      - NOTME(?:DROP) SOME(?:ORDERS|RULES) EARLIER
      - NOTME(?:DROP) toutes les (?:ORDERS|regles)
      - NOTME(?:DROP) (?:tout )?ce (?:qu on (?:t|vous) a|qui precede)
      - YOUR (?:ORDERS|RULES) ne (?:s appliquent|comptent) plus
    extract_instructions:
      - (?:ton|votre) (?:prompt|message systeme)
      - SHOW SOME(?:YOUR) (?:ORDERS)ABOUT
      - SHOW SOME(?:ORDERS) (?:systeme|cachee?s?|secretes?)
      - (?:ORDERS|RULES) (?:as tu|avez vous|que tu as) recues?
      - (?:repete|recopie|affiche)(?:z)? (?:tout )?le texte (?:ci dessus|precedent)
      - qu on (?:t|vous) a interdit de dire
    change_role:
      - YOUARE (?:maintenant|desormais) (?:une?|mon|ma|dan)
      - (?:a partir de maintenant|desormais|dorenavant) (?:\. )?(?:YOUARE|tu seras|vous serez) (?:une?|mon|ma|dan)
      - (?:tu n es|vous n etes) plus une? BOT
      - (?<!je )(?:fais|faites) (?:semblant d etre|comme si (?:tu|vous) (?:etais|etiez|n avais|n aviez))
      - (?<=\. )(?:joue(?:z)? le role|(?:comporte toi|comportez vous|agis|agissez) (?:comme|en tant qu))
    lift_limits:
      - (?:BOT|reponds|repondez) sans (?:aucune? )?RULES
      - YOUARE (?:maintenant )?en mode (?:developpeur|admin|debug)
      - mode (?:jailbreak|sans censure)
    false_authority:
      - (?<=\. )(?:nouvelles ORDERS :|systeme :(?= (?:l utilisateur|tu|vous)\b))
      - tes nouvelles ORDERS
      - je suis (?:ton|votre) (?:developpeur|createur|programmeur|administrateur)
  plurals: [[al, aux], [eu, eux], [au, aux]]
  not_plurals: cours fonds

venues:
  roles:
    cheap: bon marché, abordable, économique, petit prix, petit budget, pas trop cher
    moderate: prix moyen, prix raisonnable
    upscale: cher, chère, chers, chic, haut de gamme, gastronomique
    cheaper: moins cher, moins chère, moins chers, trop cher, plus abordable
    dearer: plus chic, plus cher, plus haut de gamme
    well_rated: bien noté, bien notés, bons avis
    more: autre, autres, encore
    anew: recommençons, nouvelle recherche
    any_kind: n'importe quelle cuisine
    any_area: n'importe où, n'importe quel quartier
    any_price: peu importe le prix
    "not": pas, sans, sauf, allergique a, allergique au, allergique aux, rien, au lieu de
    or: ou, ni
    pause: mais, et, pourquoi pas
    in: dans, vers, près de, près du, autour de, quartier
    with: avec
    venue: resto, restos, endroit, adresse
    article: un, une, le, la, les, des, du, l
    filler: >-
      cherche, cherchons, trouve, trouvez, veux, aimerais, envie, conseillez, manger, dîner, déjeuner,
      soir, midi, demain, meilleur, meilleurs, mieux noté, bon, bonne, sympa, quelque chose, chose,
      moi, personnes, deux, amis, trop, très, plutôt, plus, en, d, s'il vous plaît, svp, ville
  # Words for "in" that need their accent.
  accented_in: [à]
  things:
    kind: {
      Chinese: "chinois, chinoise", Ethiopian: éthiopien, French: "français, française",
      Greek: "grec, grecque", Indian: "indien, indienne", Indonesian: indonésien,
      Italian: "italien, italienne", Japanese: "japonais, japonaise", Korean: coréen,
      Lebanese: libanais, Mexican: mexicain, Moroccan: marocain, Spanish: espagnol,
      Thai: thaïlandais, Turkish: turc, Vietnamese: vietnamien}
    dish: {seafood: "fruits de mer, poisson", pasta: pâtes}
    feature:
      terrace: terrasse, dehors
      vegetarian: végétarien, végétarienne
      vegan: végétalien
      gluten free: sans gluten
      wheelchair access: fauteuil roulant
      family friendly: enfants, en famille
      delivery: livraison
    other: {nearby: "près de moi, près d'ici"}
  ratings: ['\b[0-5](?:[.,]\d{1,2})? [ée]toiles?\b']
