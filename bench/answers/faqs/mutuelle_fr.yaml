# Model-written and model-labelled. The business and its facts are made up.
entries:
- question: Comment adhérer à la mutuelle ?
  answer: Demandez un devis sur le site de Mutuelle Clairvaline, puis signez en ligne. Il vous faut une pièce d'identité, un RIB et votre attestation de droits.
  asked:
  - Je voudrais souscrire chez vous
  - quels papiers pour s'inscrire
- question: Quelles formules proposez-vous ?
  answer: Essentielle couvre les soins courants, Confort renforce l'optique et le dentaire, et Sérénité offre nos garanties les plus élevées. Aucune n'exige de questionnaire médical.
  asked:
  - C'est quoi la différence entre Confort et Sérénité ?
  - vos offres
- question: Y a-t-il un délai de carence ?
  answer: Non, vos garanties s'appliquent dès le lendemain de la signature. Seule la prime de naissance demande dix mois d'ancienneté.
  asked:
  - Je suis couvert à partir de quand ?
  - faut attendre combien de temps apres l'adhesion pour en profiter
- question: Puis-je changer de formule ?
  answer: Vous pouvez monter en gamme à tout moment, avec effet le mois suivant. Une baisse de garanties est possible après douze mois.
  asked:
  - J'aimerais passer au niveau au-dessus
  - je peux reduire mes garanties ?
- question: Comment résilier mon contrat ?
  answer: Après un an, vous pouvez résilier sans frais depuis votre espace adhérent ou par courrier. Le contrat prend fin un mois après réception de la demande.
  asked:
  - je veux partir de chez vous
  - Quel est le préavis de résiliation ?
  - Mon employeur m'impose sa mutuelle, comment arrêter la vôtre ?
- question: Puis-je me rétracter après la signature ?
  answer: 'Oui, pendant quatorze jours après une souscription à distance. Renvoyez le formulaire joint au contrat : les sommes versées vous seront restituées sous trente jours.'
  asked:
  - J'ai signé hier et je regrette
  - delai de retractation
- question: Comment ajouter un bénéficiaire ?
  answer: Dans la rubrique Ma famille, ajoutez votre conjoint ou votre enfant et joignez son attestation de droits. La cotisation est offerte à partir du troisième enfant.
  asked:
  - Je veux mettre ma femme sur mon contrat
  - c gratuit pour le 3e enfant ?
- question: Jusqu'à quel âge mes enfants sont-ils couverts ?
  answer: Jusqu'à 21 ans, ou 26 ans s'ils sont étudiants ou apprentis. Un certificat de scolarité est demandé chaque automne.
  asked:
  - Mon fils a 23 ans et il est à la fac, il peut rester sur ma mutuelle ?
  - age limite enfant
- question: Comment payer ma cotisation ?
  answer: Par prélèvement mensuel, le 5 ou le 15 selon votre choix, ou en une fois par carte bancaire. Nous n'acceptons pas les chèques.
  asked:
  - Quel jour suis-je prélevé ?
  - on peut regler a l'année par cb ?
- question: Pourquoi ma cotisation a-t-elle augmenté ?
  answer: Les tarifs sont révisés chaque 1er janvier selon votre âge, l'évolution des dépenses de santé et les taxes. Votre consommation personnelle n'a aucune influence.
  asked:
  - pourquoi je paye plus cher cette année
  - Le prix monte si je vais souvent chez le médecin ?
- question: Que se passe-t-il en cas d'impayé ?
  answer: Vous recevez une relance après dix jours. Sans règlement trente jours après la mise en demeure, vos garanties sont suspendues. Un échéancier peut être accordé sur demande.
  asked:
  - Mon prélèvement a été rejeté
  - je peux pas payer ce mois ci
- question: Comment modifier mes coordonnées ?
  answer: Votre adresse, votre téléphone et votre RIB se modifient dans Mon profil. Un nouveau compte bancaire est pris en compte sous cinq jours.
  asked:
  - j'ai changé de banque
  - Je déménage, comment vous prévenir ?
- question: Mot de passe oublié
  answer: Cliquez sur « Accès perdu » et saisissez votre numéro d'adhérent. Vous recevrez par courriel un lien de réinitialisation valable une heure.
  asked:
  - j'arrive pas a me connecter
  - Mon espace perso est bloqué
- question: Où trouver ma carte de tiers payant ?
  answer: Elle est envoyée chaque décembre et reste téléchargeable dans Mes documents. En cas de perte, commandez-y gratuitement un duplicata.
  asked:
  - J'ai perdu ma carte de mutuelle
  - imprimer carte tier payant
- question: Comment fonctionne le tiers payant ?
  answer: 'Présentez votre carte en pharmacie, au laboratoire ou chez le radiologue : nous réglons directement le professionnel, dans la limite de vos garanties.'
  asked:
  - Est-ce que je dois avancer les frais au labo ?
  - c'est quoi le tiers payant
- question: Qu'est-ce que la télétransmission ?
  answer: Votre caisse d'assurance maladie nous transmet automatiquement vos décomptes, sans démarche de votre part. Si la liaison ne fonctionne pas, vérifiez que votre ancienne complémentaire est déconnectée.
  asked:
  - La sécu vous envoie mes décomptes toute seule ?
  - teletransmission marche pas
- question: Quels sont les délais de remboursement ?
  answer: Le virement part sous 48 heures après réception du décompte, ou sous sept jours ouvrés lorsque vous nous adressez une facture.
  asked:
  - Quand vais-je être remboursé ?
  - toujours pas recu mes sous pour la consult de lundi
- question: Comment envoyer une facture ?
  answer: Photographiez la facture acquittée et déposez-la dans la rubrique Mes demandes. Vous disposez de deux ans à compter de la date des soins.
  asked:
  - Où déposer mon justificatif ?
  - J'ai retrouvé une facture de l'an dernier, c'est trop tard ?
- question: Que signifie 100 % ou 200 % BR ?
  answer: BR désigne la base de remboursement du régime obligatoire. Pour une base de 30 €, une garantie à 200 % couvre jusqu'à 60 €, part obligatoire comprise.
  asked:
  - Je ne comprends pas les pourcentages du tableau de garanties
  - ca veut dire quoi BR
- question: Les dépassements d'honoraires sont-ils couverts ?
  answer: Oui, jusqu'à 150 % BR en Confort et 250 % BR en Sérénité. La formule Essentielle ne les prend pas en charge.
  asked:
  - Mon cardiologue est en secteur 2, vous payez le supplément ?
  - depassement honoraire
- question: Pourquoi reste-t-il quelques euros à ma charge ?
  answer: La participation forfaitaire et les franchises médicales sont retenues par le régime obligatoire. La réglementation des contrats responsables nous interdit de les rembourser.
  asked:
  - il manque 2 euros sur mon remboursement
  - Vous prenez en charge la franchise médicale ?
- question: Lunettes et lentilles
  answer: Une paire est remboursée tous les deux ans, jusqu'à 150, 280 ou 420 € selon la formule. Les lentilles bénéficient d'un forfait annuel de 100 €.
  asked:
  - C'est combien le forfait optique ?
  - je peux refaire mes lunettes tous les combien
- question: Quels soins dentaires sont remboursés ?
  answer: Caries et détartrages sont couverts dans toutes les formules. Confort et Sérénité ajoutent jusqu'à 400 € par couronne et 600 € par implant.
  asked:
  - Je dois me faire poser un implant
  - le dentiste c'est pris en charge ?
- question: L'orthodontie est-elle prise en charge ?
  answer: Oui, jusqu'à 450 € par semestre pour un traitement commencé avant 16 ans. Pour les adultes, seule Sérénité prévoit 300 € par an.
  asked:
  - Ma fille de 12 ans va avoir des bagues
  - ortodontie adulte
- question: Aides auditives
  answer: Nous remboursons jusqu'à 900 € par oreille tous les quatre ans, sur prescription. Les piles et l'entretien sont couverts à hauteur de 40 € par an.
  asked:
  - Mon mari entend mal et doit être appareillé
  - remboursement protheses auditives
- question: Qu'est-ce que le 100 % Santé ?
  answer: Ce dispositif donne accès à une sélection de lunettes, de prothèses dentaires et d'aides auditives entièrement remboursées. Il est inclus dans toutes nos formules.
  asked:
  - le reste à charge zéro vous le faites ?
  - Ai-je droit au panier 100 % santé ?
- question: Comment faire étudier un devis de soins ?
  answer: Déposez le devis du praticien dans votre espace adhérent. Nous vous indiquons sous trois jours le montant remboursé et votre reste à charge.
  asked:
  - Je voudrais savoir ce que je vais payer avant de commencer les soins
  - ou envoyer le devis de mon dentiste
- question: Que faire en cas d'hospitalisation ?
  answer: Donnez votre numéro d'adhérent au service des admissions, qui nous demandera une prise en charge. Le forfait journalier est couvert sans limite de durée.
  asked:
  - Je me fais opérer le mois prochain, quelles démarches ?
  - la clinique demande un accord de prise en charge
- question: La chambre particulière est-elle remboursée ?
  answer: Oui, 50 € par nuit en Confort et 90 € en Sérénité, trente nuits par an au maximum. La télévision reste à votre charge.
  asked:
  - Je veux être seule dans ma chambre à l'hôpital
  - la télé a l'hosto c'est remboursé ?
- question: Médecines douces
  answer: Ostéopathie, chiropraxie et acupuncture sont remboursées 30 € par séance, quatre fois par an, si le praticien est diplômé.
  asked:
  - vous remboursez l'ostéo ?
  - Combien de séances d'acupuncture par an ?
- question: Les séances de psychologue sont-elles couvertes ?
  answer: Nous remboursons huit séances par an, à hauteur de 35 € chacune, au cabinet ou à distance. Aucune ordonnance n'est nécessaire.
  asked:
  - J'aimerais commencer une thérapie, vous participez ?
  - faut une ordonnance pour le psy ?
- question: Versez-vous une prime de naissance ?
  answer: Oui, 200 € par enfant né ou adopté. Envoyez l'acte de naissance ou le jugement d'adoption dans les trois mois.
  asked:
  - Je viens d'accoucher, ai-je droit à quelque chose ?
  - prime bébé montant
- question: Suis-je couvert à l'étranger ?
  answer: Oui, pour les séjours de moins de trois mois, si le régime obligatoire intervient aussi. Le rapatriement sanitaire est inclus dans toutes les formules.
  asked:
  - Je pars au Maroc deux semaines, et si je tombe malade ?
  - rapatriement compris ?
- question: Proposez-vous la téléconsultation ?
  answer: Oui, des généralistes vous répondent en vidéo jour et nuit depuis notre application. Le service est gratuit, dans la limite de six appels par an.
  asked:
  - voir un medecin en visio
  - C'est dimanche et mon docteur est fermé, vous avez une solution ?
- question: Comment vous contacter ?
  answer: Nos conseillers répondent du lundi au vendredi, de 8 h 30 à 18 h, au numéro figurant sur votre carte ou par messagerie sécurisée.
  asked:
  - je veux parler a quelqu'un
  - Vous êtes joignables le samedi ?
unanswered:
- Les cures thermales sont-elles remboursées ?
- La chirurgie laser des yeux est-elle prise en charge ?
- Combien coûte la formule Confort par mois ?
- Comment retirer un bénéficiaire après un divorce ?
- Ma cotisation est-elle déductible des impôts ?
- Le blanchiment dentaire est-il remboursé ?
- Les séances de diététicien sont-elles couvertes ?
- Versez-vous une prime de mariage ?
- Le transport en ambulance vers l'hôpital est-il remboursé ?
- Puis-je suspendre mon contrat pendant un an ?
- vous faites du parrainage ?
- Est-ce que vous assurez les chiens ?
- Je cherche un contrat collectif pour mes douze salariés
- Comment voter à l'assemblée générale ?
- ai-je droit a une aide menagere
- Y a-t-il un capital obsèques ?
- Où sont hébergées mes données ?
- salut ça va ?
- Quel temps fera-t-il demain à Lyon ?
- une recette de crêpes stp
- Merci, bonne journée
