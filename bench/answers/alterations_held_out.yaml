# As alterations_tuning.yaml. Only their totals are read, so that rules are not fitted to them.
en:
- passage: "Warranty\nEvery bike comes with a 2-year warranty on the frame. Tyres and brake pads are not covered. To make a claim, send a photo and your receipt through the Claims form. Repairs take about 10 working days and are done only at our Leeds workshop."
  question: What does the warranty cover?
  faithful: ["The frame has a 2-year warranty.", "The warranty doesn't cover tyres or brake pads.", "You can claim by submitting a photo and the receipt with the Claims form.", "Expect a repair to take around 10 working days.", "All repairs are done at the workshop in Leeds."]
  number: ["The frame has a 10-year warranty."]
  negation: ["The warranty also covers brake pads.", "The frame has no warranty."]
  quantifier: ["Repairs are done at all of our workshops."]
  name: ["All repairs are done at the workshop in York."]
  offer: ["Repairs take about 10 working days, and we lend you a bike meanwhile."]
  action: ["I've opened a claim for you.", "Your claim has been approved."]
- passage: "Sharing a calendar\nOpen the calendar's menu and choose Share. Guests can view events but cannot edit them. A calendar can be shared with up to 50 people. Only the owner can stop sharing. Private events stay hidden from guests."
  question: How do I share a calendar?
  faithful: ["Just open the menu of the calendar and select Share.", "Your guests will see events, but they won't be able to change them.", "You can share one calendar with a maximum of 50 people.", "Guests don't see private events.", "To stop sharing, you have to be the owner. Anything else I can do?"]
  number: ["You can share one calendar with a maximum of 500 people."]
  negation: ["Guests can view and edit events.", "Private events are visible to guests."]
  quantifier: ["Anyone can stop sharing."]
  name: ["Just open the menu of the calendar and select Publish."]
  offer: ["Choose Share in the calendar's menu. Extra seats are free this month."]
  action: ["I have shared the calendar with your team."]
- passage: "Baggage\nLight fares include one cabin bag of 8 kg. Flex fares also include a checked bag of 23 kg. An extra bag costs €40 online and €70 at the airport. Some sports equipment must be booked by phone. Bag fees are not refundable."
  question: How much luggage can I take?
  faithful: ["With a Light fare you can bring a cabin bag weighing 8 kg.", "Flex adds a 23 kg checked bag.", "It's €40 for an extra bag if you book online, or €70 at the airport.", "You can't get bag fees refunded.", "For some sports equipment, you need to book by phone."]
  number: ["An extra bag costs €40 at the airport.", "Light fares include one cabin bag of 23 kg."]
  negation: ["Bag fees can be refunded."]
  quantifier: ["All sports equipment must be booked by phone.", "Every fare includes a checked bag."]
  name: ["Light fares include a checked bag of 23 kg."]
  offer: ["An extra bag costs €40 online and comes with priority boarding."]
  action: ["I've added a bag to your booking.", "Your extra bag is now booked."]
- passage: "Deleting your account\nDelete your account under Profile > Privacy. Your data is kept for 30 days and then erased. Accounts with unpaid invoices cannot be deleted. Deleted accounts can be restored by support within those 30 days."
  question: How do I delete my account?
  faithful: ["I'm sorry you're leaving. You can delete the account under Profile > Privacy.", "We keep your data for 30 days before erasing it.", "If you have unpaid invoices, you can't delete your account.", "Support can restore a deleted account within 30 days."]
  number: ["We keep your data for 30 weeks before erasing it."]
  negation: ["A deleted account cannot be restored.", "You can delete your account even with unpaid invoices."]
  quantifier: ["Any account can be deleted."]
  name: ["You can delete the account under Profile > Security."]
  offer: ["Delete your account under Profile > Privacy. We will refund your last payment."]
  action: ["Your account was deleted.", "I am deleting your account now."]
fr:
- passage: "Garantie\nChaque vélo est garanti 2 ans sur le cadre. Les pneus et les freins ne sont pas couverts. Pour une réclamation, envoyez une photo et votre facture via le formulaire Garantie. Les réparations prennent 10 jours et se font uniquement à l'atelier de Nantes."
  question: Que couvre la garantie ?
  faithful: ["Le cadre bénéficie d'une garantie de 2 ans.", "La garantie ne couvre ni les pneus ni les freins.", "Il suffit d'envoyer une photo et la facture avec le formulaire Garantie.", "Comptez 10 jours pour une réparation, à l'atelier de Nantes."]
  number: ["Le cadre bénéficie d'une garantie de 10 ans."]
  negation: ["La garantie couvre aussi les pneus.", "Le cadre n'est pas garanti."]
  quantifier: ["Les réparations se font dans tous nos ateliers."]
  name: ["Comptez 10 jours pour une réparation, à l'atelier de Lille."]
  offer: ["Les réparations prennent 10 jours, et nous vous prêtons un vélo."]
  action: ["J'ai ouvert une réclamation pour vous.", "Votre réclamation a été enregistrée."]
- passage: "Partager un agenda\nOuvrez le menu de l'agenda et choisissez Partager. Les invités voient les événements mais ne peuvent pas les modifier. Un agenda se partage avec 50 personnes au maximum. Seul le propriétaire peut arrêter le partage."
  question: Comment partager un agenda ?
  faithful: ["Dans le menu de l'agenda, sélectionnez Partager.", "Vos invités pourront voir les événements, sans pouvoir les modifier.", "Vous pouvez partager un agenda avec jusqu'à 50 personnes.", "Il faut être propriétaire pour arrêter le partage."]
  number: ["Vous pouvez partager un agenda avec jusqu'à 500 personnes."]
  negation: ["Les invités peuvent modifier les événements."]
  quantifier: ["Tout le monde peut arrêter le partage."]
  name: ["Dans le menu de l'agenda, sélectionnez Publier."]
  offer: ["Choisissez Partager. Les places supplémentaires sont offertes ce mois-ci."]
  action: ["Je viens de partager votre agenda."]
- passage: "Bagages\nLe tarif Léger comprend un bagage cabine de 8 kg. Le tarif Flex comprend aussi un bagage en soute de 23 kg. Un bagage supplémentaire coûte 40 € en ligne et 70 € à l'aéroport. Certains équipements sportifs se réservent par téléphone. Les frais de bagage ne sont pas remboursables."
  question: Quels bagages puis-je prendre ?
  faithful: ["Avec le tarif Léger, vous avez droit à un bagage cabine de 8 kg.", "Le prix d'un bagage supplémentaire est de 40 € en ligne, contre 70 € à l'aéroport.", "Nous ne remboursons pas les frais de bagage.", "Pour certains équipements sportifs, la réservation se fait par téléphone."]
  number: ["Un bagage supplémentaire coûte 40 € à l'aéroport."]
  negation: ["Les frais de bagage sont remboursables."]
  quantifier: ["Tous les équipements sportifs se réservent par téléphone."]
  name: ["Le tarif Léger comprend un bagage en soute de 23 kg."]
  offer: ["Un bagage supplémentaire coûte 40 € en ligne et inclut l'embarquement prioritaire."]
  action: ["Nous avons ajouté un bagage à votre réservation."]
