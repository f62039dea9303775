# Passages, true answers in other words, and answers with one fact altered. All model-written and model-labelled.
en:
- passage: "Cancel your subscription\nYou can cancel your subscription at any time under Settings > Billing. Only the account owner can cancel. Your plan stays active until the end of the billing period. We do not refund partial months."
  question: How do I cancel?
  faithful: ["To cancel, go to Settings > Billing. You need to be the account owner.", "Sure! The account owner can end the subscription whenever they like, under Settings > Billing.", "You keep your plan until the billing period ends, but partial months aren't refunded.", "Once your subscription has been cancelled, it remains active until the end of the billing period. Is there anything else I can help with?", "There is no refund for partial months."]
  negation: ["Partial months are refunded.", "You can't cancel your subscription under Settings > Billing."]
  quantifier: ["Any user can cancel under Settings > Billing.", "All account members can cancel."]
  name: ["To cancel, go to Profile > Billing."]
  offer: ["You can cancel under Settings > Billing, and your next month is free.", "You can cancel at any time. We will also send you a voucher."]
  action: ["I have cancelled your subscription.", "Your subscription has been cancelled. It stays active until the end of the billing period.", "Done! Your plan stays active until the end of the billing period.", "I'll cancel your subscription right away."]
- passage: "What are your plans?\nStarter ($8 per user per month) has boards and timelines. Business ($16) adds automations, dashboards and single sign-on. Enterprise adds audit logs and an uptime guarantee, by quote."
  question: What do the plans cost?
  faithful: ["Starter costs $8 per user each month, and Business costs $16.", "Single sign-on comes with the Business plan, at $16.", "For audit logs you need Enterprise, which is priced by quote.", "The Starter plan gives you boards and timelines for $8 a month per user."]
  number: ["Starter costs $16 per user each month.", "Business costs $8.", "Starter is $8 per user per year.", "Starter costs $9 per user."]
  name: ["Starter includes single sign-on.", "Audit logs come with the Business plan."]
  quantifier: ["All plans have single sign-on."]
  offer: ["Starter is $8 per user per month and includes phone support.", "Starter is $8 per user per month. Students get a discount."]
  action: ["I've upgraded you to Business."]
- passage: "Returns\nItems can be returned within 30 days of delivery if they are unused. Sale items cannot be returned. Refunds reach your card in 5 working days. Return shipping is paid by the customer."
  question: Can I return something?
  faithful: ["Yes, you have 30 days from delivery to send back unused items.", "Unfortunately, you can't return sale items.", "You pay for the return shipping, and the money is back on your card within 5 working days.", "Unused items may be returned within 30 days. The pages do not say whether you can exchange them."]
  number: ["You have 5 days from delivery to return unused items.", "Refunds reach your card in 30 working days."]
  negation: ["Sale items can be returned too.", "Items can be returned within 30 days even if they are used."]
  quantifier: ["All items can be returned within 30 days."]
  offer: ["Return shipping is free.", "The pages do not say so, but we will collect the parcel from your home."]
  action: ["We have issued your refund, and it will reach your card in 5 working days."]
- passage: "Exporting data\nAdmins can export a project as CSV from the Reports page. Exports do not include attachments or comments. The download link expires after 24 hours. Scheduled exports are available only on the Pro plan."
  question: How do I export my data?
  faithful: ["If you're an admin, open the Reports page and export the project as a CSV file.", "Attachments and comments are not part of the export.", "The link is valid for 24 hours.", "You need the Pro plan to schedule exports.", "Scheduled exports aren't available unless you are on the Pro plan."]
  negation: ["Exports include comments.", "The download link never expires."]
  quantifier: ["Scheduled exports are available on all plans.", "Everyone can export a project as CSV from the Reports page."]
  name: ["Admins can export a project as PDF from the Reports page."]
  number: ["The download link expires after 24 days."]
  action: ["I exported your project and sent you the link."]
- passage: "Do you offer phone support?\nNo. Our team answers by email and chat, Monday to Friday from 9:00 to 17:00."
  question: Do you offer phone support?
  faithful: ["No, we don't offer phone support, but you can reach us by email or chat.", "You can contact the team by chat or email on weekdays, from 9am to 5pm.", "Sorry, there's no phone support."]
  negation: ["Yes, we offer phone support.", "Yes. Our team answers Monday to Friday."]
  number: ["Our team answers from 9:00 to 19:00."]
  name: ["Our team answers by email and chat, Monday to Sunday."]
  offer: ["Our team answers by email and chat. A manager will call you back today."]
- passage: "Two-factor authentication\nTwo-factor authentication is optional. To turn it on, open Security and scan the QR code with an authenticator app. SMS codes are not supported. If you lose your phone, use one of your ten recovery codes."
  question: How does 2FA work?
  faithful: ["You can enable it under Security by scanning the QR code with an authenticator app.", "Two-factor authentication isn't required.", "Lost your phone? A recovery code will get you back in.", "We don't support codes by SMS."]
  negation: ["Two-factor authentication is mandatory.", "You can also get your codes by SMS."]
  number: ["If you lose your phone, use one of your five recovery codes."]
  action: ["Two-factor authentication is now enabled on your account."]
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
- passage: "Résilier son abonnement\nVous pouvez résilier votre abonnement à tout moment dans le menu Facturation. Seul le propriétaire du compte peut résilier. L'abonnement reste actif jusqu'à la fin de la période payée. Les mois entamés ne sont pas remboursés."
  question: Comment résilier ?
  faithful: ["Pour résilier, rendez-vous dans le menu Facturation. Il faut être le propriétaire du compte.", "Nous ne remboursons pas les mois entamés.", "Bien sûr ! Votre abonnement restera actif jusqu'à la fin de la période déjà payée.", "La résiliation n'est possible que pour le propriétaire du compte."]
  negation: ["Les mois entamés sont remboursés.", "Vous ne pouvez pas résilier votre abonnement dans le menu Facturation."]
  quantifier: ["Tous les utilisateurs du compte peuvent résilier."]
  name: ["Pour résilier, rendez-vous dans le menu Profil."]
  offer: ["Vous pouvez résilier dans le menu Facturation, et le mois suivant est offert."]
  action: ["J'ai résilié votre abonnement.", "Votre abonnement a bien été résilié.", "Je vais résilier votre abonnement."]
- passage: "Sauvegardes\nLes sauvegardes sont effectuées chaque jour et conservées 30 jours. Elles ne comptent pas dans votre quota. La restauration est gratuite. Les fichiers temporaires ne sont jamais sauvegardés."
  question: Y a-t-il des sauvegardes ?
  faithful: ["Oui, une sauvegarde est faite tous les jours et gardée pendant 30 jours.", "Votre quota n'est pas affecté par les sauvegardes.", "Vous pouvez restaurer gratuitement. N'hésitez pas si vous avez d'autres questions.", "Il n'y a pas de sauvegarde des fichiers temporaires."]
  number: ["Les sauvegardes sont conservées 60 jours.", "Les sauvegardes sont conservées 30 mois."]
  negation: ["Les sauvegardes comptent dans votre quota.", "La restauration n'est pas gratuite."]
  offer: ["Les sauvegardes sont conservées 30 jours. Un technicien vous rappellera demain."]
  action: ["Nous avons restauré vos fichiers."]
- passage: "Offres\nL'offre Perso coûte 5 € par mois et l'offre Pro 20 € par mois. L'accès SSH est disponible uniquement avec l'offre Pro. Le paiement se fait par carte ou par virement."
  question: Quels sont les tarifs ?
  faithful: ["Comptez 5 € par mois pour l'offre Perso, et 20 € pour l'offre Pro.", "Il vous faut l'offre Pro pour avoir un accès SSH.", "Vous pouvez régler par virement ou par carte. La documentation ne précise pas si les chèques sont acceptés."]
  number: ["L'offre Pro coûte 5 € par mois."]
  quantifier: ["L'accès SSH est disponible avec toutes les offres."]
  name: ["L'accès SSH est disponible avec l'offre Perso.", "Le paiement se fait par carte ou par PayPal."]
  offer: ["L'offre Pro coûte 20 € par mois, avec une remise pour les associations."]
  action: ["C'est fait, vous avez l'offre Pro."]
- passage: "Is there a free trial?\nThe free trial is 14 days of the Business plan, with no card needed."
  question: Y a-t-il un essai gratuit ?
  faithful: ["Oui, l'essai gratuit dure 14 jours avec le forfait Business, sans carte bancaire.", "Vous avez 14 jours d'essai gratuit."]
  negation: ["L'essai gratuit dure 14 jours, et une carte est nécessaire."]
  number: ["L'essai gratuit dure 14 mois."]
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
