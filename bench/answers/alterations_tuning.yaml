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
