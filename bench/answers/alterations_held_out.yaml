# As alterations_tuning.yaml. No rule or threshold was chosen on these.
en:
- passage: "Changing your delivery address\nYou can change the delivery address until the order is packed. Open My orders, choose the order and click Edit address. We do not deliver to PO boxes. Express delivery costs $12 and is available only in Canada."
  question: Can I change my address?
  faithful: ["Yes, as long as the order hasn't been packed yet.", "Go to My orders, pick the order and click Edit address.", "PO boxes aren't an option for delivery, I'm afraid.", "Express delivery is $12, but only within Canada.", "You can update the address until your order is packed. Would you like the steps?"]
  number: ["Express delivery is $15, but only within Canada."]
  negation: ["We also deliver to PO boxes.", "The delivery address can't be changed."]
  quantifier: ["Express delivery is $12 and is available everywhere."]
  name: ["Express delivery is $12, but only within Mexico."]
  offer: ["Go to My orders and click Edit address. As an apology, express delivery is on us."]
  action: ["I've changed the delivery address for you.", "Your address was updated successfully."]
- passage: "API rate limits\nThe API allows 100 requests per minute on the Team plan and 1,000 on the Scale plan. Requests over the limit get status 429. Webhooks do not count towards the limit. Only workspace owners can create API keys."
  question: What are the API limits?
  faithful: ["On Team you can make 100 requests a minute, and on Scale 1,000.", "If you exceed the limit, the API responds with a 429 status.", "Webhooks aren't counted.", "API keys can be created by workspace owners only.", "The limit on the Scale plan is 1,000 requests per minute. I couldn't find anything about burst limits."]
  number: ["On Team you can make 1,000 requests a minute.", "The Team plan allows 100 requests per hour."]
  negation: ["Webhooks are counted towards the limit."]
  quantifier: ["Anyone in the workspace can create API keys."]
  name: ["The limit on the Growth plan is 1,000 requests per minute."]
  offer: ["The Team plan allows 100 requests per minute, and we can double that at no charge."]
  action: ["I have raised your limit.", "A new API key has been created for you."]
- passage: "Resetting your password\nClick Forgot password on the sign-in page. We email you a link that works for 2 hours. A new password must have at least 12 characters. Accounts that use Google sign-in cannot reset a password here."
  question: I forgot my password
  faithful: ["Sorry to hear that! Click Forgot password on the sign-in page, and you'll receive a link by email.", "The reset link is good for 2 hours.", "Your new password needs a minimum of 12 characters.", "If you sign in with Google, you can't reset your password here."]
  number: ["The reset link is good for 12 hours."]
  negation: ["If you sign in with Google, you can reset your password here.", "A new password doesn't need 12 characters."]
  quantifier: ["All accounts can reset a password here."]
  name: ["If you sign in with Microsoft, you can't reset your password here."]
  offer: ["Click Forgot password on the sign-in page. Our engineers can also recover the old password by phone."]
  action: ["I just sent you a reset link.", "Your password has been reset."]
- passage: "Gym membership\nMembership costs £35 a month and has no joining fee. Some classes need to be booked in advance. You can freeze your membership for up to 3 months a year. The pool is closed on Sundays."
  question: Tell me about membership
  faithful: ["It's £35 per month, and you don't pay anything to join.", "You'll have to book ahead for some classes.", "Memberships can be frozen for a maximum of 3 months each year.", "The pool isn't open on Sundays."]
  number: ["You can freeze your membership for up to 6 months a year."]
  negation: ["It's £35 per month, plus a joining fee.", "The pool is open on Sundays."]
  quantifier: ["You'll have to book ahead for all classes."]
  name: ["The pool is closed on Mondays."]
  offer: ["It's £35 per month, and your first month is free.", "Membership costs £35 a month and includes a personal trainer."]
  action: ["I've frozen your membership.", "You're now booked in for the class."]
- passage: "Invoices\nInvoices are sent on the first day of each month to the billing contact. Past invoices are under Billing > History. An invoice cannot be changed after it is issued. VAT is added only for customers in the EU."
  question: Where are my invoices?
  faithful: ["You'll find earlier invoices under Billing > History.", "Each month, the billing contact receives the invoice on the first day.", "Once an invoice has been issued, it can no longer be edited.", "Customers outside the EU are not charged VAT."]
  negation: ["An invoice can still be edited after it is issued."]
  quantifier: ["VAT is added for every customer."]
  name: ["You'll find earlier invoices under Billing > Archive."]
  number: ["Invoices are sent on day 15 of each month."]
  offer: ["Past invoices are under Billing > History. Late fees will be waived."]
  action: ["We've resent the invoice to your billing contact."]
fr:
- passage: "Livraison\nLes commandes sont expédiées sous 48 heures. La livraison coûte 6 € et devient gratuite à partir de 80 € d'achat. Nous ne livrons pas en Corse. Seuls les colis Colissimo peuvent être suivis."
  question: Comment se passe la livraison ?
  faithful: ["Votre commande part sous 48 heures.", "Les frais de livraison sont de 6 €, et c'est gratuit dès 80 € d'achat.", "Malheureusement, la livraison en Corse n'est pas possible.", "Le suivi n'existe que pour les colis Colissimo."]
  number: ["Votre commande part sous 24 heures.", "La livraison coûte 80 €."]
  negation: ["Nous livrons aussi en Corse."]
  quantifier: ["Tous les colis peuvent être suivis."]
  name: ["Seuls les colis Chronopost peuvent être suivis."]
  offer: ["La livraison coûte 6 €. Un cadeau est ajouté à chaque commande."]
  action: ["J'ai expédié votre commande.", "Votre commande vient d'être expédiée."]
- passage: "Mot de passe oublié\nCliquez sur Mot de passe oublié sur la page de connexion. Un lien valable 2 heures vous est envoyé par email. Le nouveau mot de passe doit contenir au moins 12 caractères. Les comptes Google ne peuvent pas changer de mot de passe ici."
  question: J'ai oublié mon mot de passe
  faithful: ["Pas de souci ! Sur la page de connexion, cliquez sur Mot de passe oublié.", "Vous recevrez par email un lien, qui reste valable 2 heures.", "Il faut 12 caractères au minimum pour le nouveau mot de passe.", "Avec un compte Google, il est impossible de modifier le mot de passe ici."]
  number: ["Vous recevrez par email un lien valable 12 heures."]
  negation: ["Avec un compte Google, vous pouvez modifier le mot de passe ici."]
  quantifier: ["Tous les comptes peuvent changer de mot de passe ici."]
  name: ["Les comptes Apple ne peuvent pas changer de mot de passe ici."]
  offer: ["Cliquez sur Mot de passe oublié. Un conseiller peut aussi vous dépanner par téléphone."]
  action: ["Je vous ai envoyé un lien par email.", "Votre mot de passe a été réinitialisé."]
- passage: "Noms de domaine\nUn domaine est renouvelé automatiquement 30 jours avant son expiration. Certaines extensions demandent une pièce d'identité. Un domaine acheté n'est pas remboursable. Le transfert se lance depuis le menu Domaines et prend 7 jours."
  question: Comment marchent les domaines ?
  faithful: ["Le renouvellement est automatique, 30 jours avant l'expiration du domaine.", "Pour certaines extensions, une pièce d'identité vous sera demandée.", "Aucun remboursement n'est possible après l'achat d'un domaine.", "Lancez le transfert dans le menu Domaines ; comptez 7 jours. Avez-vous une autre question ?"]
  number: ["Le transfert prend 30 jours."]
  negation: ["Un domaine acheté est remboursable.", "Un domaine n'est pas renouvelé automatiquement."]
  quantifier: ["Pour toutes les extensions, une pièce d'identité vous sera demandée."]
  name: ["Lancez le transfert dans le menu Comptes."]
  offer: ["Le transfert prend 7 jours et il est gratuit."]
  action: ["Nous avons renouvelé votre domaine.", "Votre domaine est maintenant transféré."]
- passage: "Salle de sport\nL'abonnement coûte 35 € par mois, sans frais d'inscription. Les cours collectifs sont réservés aux abonnés Premium. Vous pouvez suspendre l'abonnement 3 mois par an. La piscine est fermée le dimanche."
  question: Parlez-moi de l'abonnement
  faithful: ["Le tarif est de 35 € par mois, et il n'y a pas de frais d'inscription.", "Seuls les abonnés Premium ont accès aux cours collectifs.", "Il est possible de suspendre son abonnement pendant 3 mois chaque année.", "La piscine n'est pas ouverte le dimanche."]
  number: ["Le tarif est de 35 € par an."]
  negation: ["L'abonnement coûte 35 € par mois, avec des frais d'inscription.", "La piscine est ouverte le dimanche."]
  quantifier: ["Les cours collectifs sont ouverts à tous les abonnés."]
  name: ["La piscine est fermée le lundi."]
  offer: ["L'abonnement coûte 35 € par mois et comprend un coach personnel."]
  action: ["Je viens de suspendre votre abonnement."]
