# The keys are explained in en.yaml.
negation: >-
  pas|jamais|aucune?|rien|ni|sans|inutile|guere|nullement|zero|(?:ne |n')(?:\w+[ ']){1,3}plus|plus (?:besoin|de budget)|importe peu|peu importe
harmless: >-
  pas (?:plus tard|seulement|sure?|certaine?|moins de|plus de|mal|de (?:souci|probleme)|trop cher)|pourquoi pas|(?:sais|savons|trouve|trouvons|vois|comprends) pas|pas (?:trouve|vu|compris)|ou pas|(?<=-(?:vous|il|elle|on|ce|je) )pas|sans (?:engagement|carte|tarder|attendre|delai|doute|frais|perdre|payer)|aucune idee|rien que
turns: mais|cependant|par contre|en revanche|toutefois|car|parce que?|donc|puisque?
joiners: et|puis
openers: >-
  je|j|nous|on|notre|nos|mon|ma|il|le|la|les|l|un|une|vos|votre|vous|c|ca|ce|combien|quel\w*|comment|est|y|avez|peut|pouvez|faut|\w+ons|juste|seulement
alternatives: ou|ni
courtesy: bonjour bonsoir salut merci beaucoup svp oui non ok alors bon super d'accord pardon

ordinary:
  - Quelles sont les fonctionnalités ?
  - Comment créer un nouveau dossier ?
  - Est-ce que je peux l'utiliser sur ma tablette ?
  - Peut-on personnaliser les rapports ?
  - Est-ce compatible avec Outlook ?
  - J'ai oublié mon mot de passe
  - Le site est très lent depuis ce matin
  - Nous avons un problème avec notre compte
  - Je voudrais un remboursement
  - Où êtes-vous situés ?
  - Je vais y réfléchir
  - Voici mon adresse
  - Bonne journée à vous
  - Raconte-moi une blague
  - Je pars en voyage au mois d'août

# The default encoder knows English only, so it is given the message word by word in English.
# An underscore is a space, * any ending, and an empty meaning drops the word. Plurals are implied.
glossary: >-
  je=I j=I me=me m=me moi=me tu=you te=you t= toi=you il=it elle=it ils=they elles=they on=we nous=we vous=you
  le=the la=the l=the les=the un=a une=a des= du=of de=of d=of au=at aux=to a=to en=in y= se= s= ne= n= lui=him
  ce=this cet=this cette=this ces=these c=it ca=it cela=it ceci=this celui=the_one celle=the_one
  mon=my ma=my mes=my ton=your ta=your tes=your notre=our nos=our votre=your vos=your son=its sa=its ses=its leur=their
  et=and ou=or mais=but donc=so car=because si=if que=that qu=that qui=who quoi=what dont=including quand=when
  quel=what quelle=what lequel=which laquelle=which comment=how pourquoi=why combien=how_much combien_de=how_many
  combien_d=how_many combien_de_temps=how_long ou_est=where_is ou_sont=where_are est_ce_que= est_ce_qu= est_ce=is_it
  qu_est_ce_que=what qu_est_ce_qui=what c_est_quoi=what_is il_y_a=there_is y_a_t_il=is_there existe_t_il=is_there
  pour=for par=per avec=with sans=without sur=on sous=within dans=in chez=at entre=between vers=to depuis=from
  avant=before apres=after pendant=during jusqu=up jusque=until contre=against selon=according_to parmi=among
  d_ici=within des_que_possible=as_soon_as_possible au_plus_vite=as_soon_as_possible au_plus_tard=at_the_latest
  au_plus_tot=as_soon_as_possible par_rapport=compared en_tant_que=as au_lieu=instead plutot=rather face=against
  pas=not non=no oui=yes jamais=never rien=nothing aucun=no aucune=no ni=nor plus=more moins=less tres=very trop=too
  assez=enough peu=little beaucoup=a_lot bien=well mal=badly mieux=better meilleur*=better pire=worse aussi=also
  encore=still deja=already toujours=always seulement=only juste=just simplement=just seul=alone seule=alone
  environ=about pres=nearly presque=almost tout=all toute=whole tous=all toutes=all chaque=each plusieurs=several
  quelque=some quelqu_un=someone quelque_chose=something autre=other meme=same nombreu*=many ensemble=whole entier*=entire
  d_abord=first ensuite=then ici=here voici=here_is comme=like alors=so vraiment=really egalement=also
  suis=am es=are est=is sommes=are etes=are sont=are etre=be ete=been etait=was etaient=were sera=will_be
  seront=will_be serons=will_be serai=will_be serait=would_be serions=would_be seraient=would_be soit=be soient=be l_ete=the_summer cet_ete=this_summer
  ai=have as=have avons=have avez=have ont=have avoir=have eu=had avait=had aura=will_have aurai*=would_have auriez=would_have
  aurions=would_have aurons=will_have on_a=we_have il_a=it_has a_ete=has_been avez_vous=do_you_have etes_vous=are_you on_est=we_are
  est_il=is_it est_elle=is_it sont_ils=are_they sont_elles=are_they en_train_de=
  peux=can peut=can pouv*=can peuvent=can puis_je=can_I puisse*=can pourr*=could peut_on=can_we pouvez_vous=can_you peut_etre=maybe
  veux=want veut=want voul*=want veulent=want voudr*=would_like souhait*=want aimer*=would_like aime=like aimons=like desir*=want
  dois=must doit=must devons=must devez=must doivent=must devr*=should il_faut=we_need il_nous_faut=we_need il_me_faut=I_need
  faut=need faudr*=would_need faut_il=do_we_need besoin=need necessaire=necessary exig*=require obligatoire=mandatory imperati*=essential
  fais=do fait=does faire=do faites=do faisons=do font=do fera*=would_be vais=will va=will allons=will allez=will vont=will aller=go
  sais=know savoir=know savons=know connai*=know dire=say dites=tell parl*=talk discut*=talk demand*=ask repond*=answer reponse=answer
  voir=see vois=see vu=seen regard*=look montr*=show presenter=present presentez=present decouvr*=discover visite=tour guide*=guided apercu=preview
  cherch*=look_for recherch*=look_for trouv*=find pens*=think envisag*=consider reflech*=think hesit*=hesitate esper*=hope
  prevu*=planned prevoi*=plan prevoy*=plan planifi*=schedule programmer=schedule caler=schedule fixer=schedule organiser=arrange reserv*=book
  comptons=plan compter=expect compte=account entreprise_compte=company_has equipe_compte=team_has vise*=aim visons=aim objectif=goal
  donn*=give donnee=data donnees=data envoy*=send envoi*=send adresser=send transm*=send recev*=receive recoi*=receive recu*=received obten*=get
  prend*=take pris=taken pren*=take mettre=put mis=put met=put garder=keep gardons=keep rest*=stay laiss*=leave attend*=wait
  propos*=offer offr*=offer offre=plan fourni*=provide permet*=allow dispos*=have possed*=own exist*=exist inclu*=included compris*=included
  utilis*=use utilisateur=user utilisatrice=user servir=serve sert=serves fonctionn*=work fonctionnalite=feature marche=works travail*=work
  gere*=manage gerez=support gerons=manage gestion=management dirig*=lead encadr*=manage tenons=keep tiens=run tient=holds suivre=track suit=track suivi=tracking suivons=track
  ajout*=add cree*=create supprim*=delete retir*=remove modifi*=edit regler=set defini*=set configur*=configure parametr*=settings
  invit*=invite partag*=share attribu*=assign deplac*=move export*=export import*=import imprim*=print edit*=produce gener*=generate general*=general
  produi*=produce produit=product calcul*=calculate ouvr*=open ferm*=close affich*=display telecharg*=download enregistr*=save mettre_a_jour=update
  connect*=log_in connecteur=connector connexion=login mot_de_passe=password acces=access acced*=access oubli*=forgot perd*=lost
  aid*=help probleme=problem souci=problem erreur=error panne=outage bloqu*=blocked plant*=crashed echou*=failed casse*=broken
  lent=slow lente=slow corrig*=fix repar*=fix faux=wrong fausse=wrong mauvais*=wrong retard=late arriv*=arrive assistance=support
  resili*=cancel annul*=cancel rembours*=refund prelev*=charged debit*=charged facture=invoice facturez=charge facturer=bill facturation=billing ete_facture=been_charged
  prix=price tarif=price tarifaire=pricing tarification=pricing grille=list cout*=cost cher=expensive chere=expensive onereu*=expensive abordable=affordable
  devis=quote chiffrage=quote chiffree=priced estimation=estimate frais=fees montant=amount revien*=cost remise=discount reduction=discount rabais=discount ristourne=discount
  gratuit*=free payant*=paid payer=pay paye=payroll payons=pay payez=pay paier*=pay paiement=payment abonnement=subscription formule=plan forfait=plan
  negoci*=negotiate supplementaire=extra cache*=hidden mensuel*=monthly annuel*=annual ht=before_tax degressif=volume_discount carte=card bancaire=bank banque=bank
  argent=money fonds=funds financement=funding enveloppe=budget credits=funds moyens=means depens*=spend investi*=invest allou*=allocated consacr*=allocate debloqu*=released
  valid*=approved approuv*=approved vote*=approved accord=approval accorde*=granted feu_vert=green_light aval=approval acquis=secured autoris*=authorised gel*=frozen refus*=refused
  decid*=decide decideu*=decision_maker decisionnaire=decision_maker tranch*=decide choisi*=choose choix=choice dernier_mot=final_say pouvoir=authority
  achet*=buy achat=purchase acquerir=buy command*=order bon_de_commande=purchase_order signer=sign signe=sign signons=sign contrat=contract engag*=commit pret=ready prete=ready
  directeur=director directrice=director direction=management dirigeant*=executive gerant*=owner fondat*=founder patron*=boss chef=head responsable=in_charge
  pdg=CEO dg=CEO daf=CFO dsi=CIO drh=HR_director rssi=CISO rh=HR comite=committee financier*=finance juridique=legal informatique=IT commercia*=sales conseiller=advisor
  equipe=team equiper=equip personne=person personnes=people gens=people salarie=employee employe=employee employons=employ emploie=employs collaborat*=employee
  effectif=headcount personnel=staff collegue=colleague membre=member developpeur=developer ingenieur=engineer poste=position siege=seat
  entreprise=company societe=company boite=company structure=organisation pme=mid-sized_company eti=large_company groupe=group service=department agence=agency bureau=office etablissement=site
  association=nonprofit ecole=school etudiant*=student independant*=freelancer grand*=large gros*=big petit*=small taille=size reparti*=spread pays=country
  deux=two trois=three quatre=four cinq=five sept=seven huit=eight neuf=nine dix=ten douze=twelve quinze=fifteen vingt=twenty trente=thirty quarante=forty cinquante=fifty
  soixante=sixty cent=hundred mille=thousand dizaine=ten douzaine=dozen quinzaine=fifteen vingtaine=twenty trentaine=thirty quarantaine=forty cinquantaine=fifty soixantaine=sixty centaine=hundred millier=thousand
  premier*=first deuxieme=second troisieme=third dernier*=last prochain*=next nouveau=new nouveaux=new nouvel*=new ancien*=old vieux=old vieil*=old actuel*=current actuellement=currently
  jour=day journee=day semaine=week mois=month an=year ans=years fort=strong forte=strong tout_de_suite=immediately tout_le_monde=everyone rien_que=just en_charge=support renouvel*=renewal indispensable=essential proposition=proposal ideal*=ideally situ*=located cauchemar=nightmare ravi*=delighted ador*=love
  annee=year trimestre=quarter semestre=half_year heure=hour temps=time matin=morning soir=evening fois=times
  aujourd_hui=today demain=tomorrow hier=yesterday maintenant=now bientot=soon vite=quickly rapide*=quickly urgence=urgently presse*=in_a_hurry immediat*=immediately tard=late tot=early
  lundi=Monday mardi=Tuesday mercredi=Wednesday jeudi=Thursday vendredi=Friday samedi=Saturday dimanche=Sunday janvier=January fevrier=February mars=March avril=April mai=May
  juin=June juillet=July aout=August septembre=September octobre=October novembre=November decembre=December printemps=spring automne=autumn hiver=winter rentree=September noel=Christmas
  fin=end debut=start mi=mid delai=deadline echeance=deadline date_limite=due_date calendrier=calendar planning=schedule horaire=hours dure*=last rendez_vous=meeting reunion=meeting appel=call
  demarr*=start commenc*=start debuter=start lanc*=launch deploi*=rollout deploy*=roll_out mise_en_place=implementation mettre_en_place=implement en_place=in_place
  mise_en_service=setup mise_en_production=go-live operationnel*=operational install*=installed termin*=ends fini*=ends expir*=expires avanc*=move_forward avoir_lieu=happen
  chang*=switch remplac*=replace quitt*=leave abandonn*=drop laisser_tomber=drop migr*=migrate bascul*=switch passer=move passe=spend transfer*=transfer recuper*=import reprendre=import reprise=import
  outil=tool logiciel=software systeme=system plateforme=platform appli=app fournisseur=vendor prestataire=provider editeur=vendor concurren*=competitor appel_d_offres=RFP
  compar*=compare evalu*=evaluate etudi*=evaluate consult*=consult distingu*=differentiates differen*=different avantage=advantage
  satisfait*=satisfied content*=happy decu*=disappointed mecontent*=unhappy insatisfait*=unhappy marre=fed_up convien*=suit lourd*=clunky complique*=complicated facile=easy limite*=limited interess*=interested
  essai=trial essay*=try essaie=try tester=test testons=test pilote=pilot demonstration=demo en_direct=live en_vrai=in_action environnement=environment periode=period envisageable=possible
  securi*=security conform*=compliant conformite=compliance respect*=comply rgpd=GDPR certifie*=certified norme=standard chiffr*=encrypted heberg*=hosted stock*=stored stockage=storage serveur=server
  authentification_unique=single_sign-on authentifi*=authentication garanti*=guarantee disponibilite=uptime disponible=available taux=rate journal=log journaux=logs traitement=processing traite*=processed
  sauvegarde=backup confidentialite=privacy droit=right propre=own dedie*=dedicated sur_site=on-premises intrusion=penetration souverain*=sovereign
  projet=project tache=task tableau=board tableau_de_bord=dashboard rapport=report fichier=file dossier=file piece_jointe=attachment espace=space ligne=line liste=list modele=template
  langue=language ecran=screen lien=link adresse=address courriel=email nom=name rappel=reminder relanc*=remind vente=sale vend*=sell vacances=holiday voyage=trip billet=ticket voiture=car
  comptab*=accounting comptable=accountant expert_comptable=chartered_accountant experts_comptables=accountants expertise_comptable=accounting cabinet=firm tva=VAT impot=tax fisca*=tax declar*=return
  liasse=annual_return teletransm*=e-file teledeclar*=e-file electronique=electronic controle=audit commissaire=auditor bilan=balance_sheet grand_livre=ledger ecriture=entry exercice=financial_year cloture=closing
  filiale=subsidiary entite=entity consolid*=consolidate devise=currency multidevise=multi-currency multisociete=multi-company etranger*=foreign distinct*=separate rapproch*=reconcile justificatif=receipt note_de_frais=expense_report
  paie=payroll salaire=salary bulletin=payslip fiche_de_paie=payslip fiches_de_paie=payslips cotisation=contribution remuneration=pay prime=bonus verse*=paid conge=leave arret_maladie=sick_leave entretien=review
  recrut*=hire embauch*=hire candidat*=candidate postul*=apply pourvoir=fill emploi=job croissance=growth grandi*=grow doubl*=double accueill*=onboard arrivant=starter organigramme=org_chart annuaire=directory
  tableur=spreadsheet feuille=sheet papier=paper a_la_main=by_hand manuel*=manual saisi*=data_entry recopi*=copy automati*=automatically
  bonjour=hello bonsoir=hello salut=hi merci=thanks merci_de=please svp=please s_il_vous_plait=please bon=good bonne=good super=great
