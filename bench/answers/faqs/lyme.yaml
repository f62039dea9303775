# Model-written and model-labelled, to tune the search. It is no medical advice.
entries:
- question: What is Lyme disease?
  answer: Lyme disease is a bacterial infection transmitted to people by certain ticks. It is caused by spiral-shaped bacteria of the genus Borrelia. The illness usually begins in the skin and may later involve other parts of the body. Most patients recover fully when it is recognized and treated promptly.
  asked:
  - what exactly is lyme
  - Is it a virus or a bacteria?
  - Can you explain Lyme disease in simple terms?
- question: How do people get Lyme disease?
  answer: People become infected through the bite of an infected tick. While the tick feeds, bacteria travel from its gut to its salivary glands and then enter the skin. Because tick saliva contains substances that suppress pain, the bite frequently goes unnoticed, and many patients have no memory of it.
  asked:
  - How is Lyme transmitted to humans?
  - how do u catch it
  - Could I have it even though I never felt a bite?
- question: Can Lyme disease spread from person to person?
  answer: There is no credible evidence that Lyme disease is passed on through touching, kissing, coughing or sexual contact. Patients do not need to be isolated and may attend work or school if they feel well enough. Cases within one household generally reflect exposure to the same outdoor environment.
  asked:
  - is lyme contagious
  - My husband was just diagnosed. Can I catch it from him?
  - Is it sexually transmitted?
- question: Can mosquitoes or other insects transmit Lyme disease?
  answer: Mosquitoes, fleas, flies and lice have not been shown to transmit Lyme disease to people. Although traces of the bacteria have occasionally been detected in biting insects, the organisms do not survive in them long enough to be passed on. Insect bites may, however, cause other illnesses.
  asked:
  - Can you get Lyme from a mosquito bite?
  - do fleas carry it too
- question: Which ticks carry Lyme disease?
  answer: The blacklegged tick, also called the deer tick, and the western blacklegged tick are the carriers in North America. In Europe, the principal carrier is the castor bean tick. Dog ticks and lone star ticks do not transmit Lyme disease, although they can transmit other infections.
  asked:
  - What species of tick spread Lyme?
  - can a dog tick give you lyme
  - Do all kinds of ticks have it?
- question: What do blacklegged ticks look like?
  answer: Unfed adults are flat, oval and approximately the size of a sesame seed. Females have an orange-red body with a dark shield behind the head, while males are uniformly dark. Nymphs are no larger than a poppy seed. Both stages have eight legs, and feeding ticks become swollen and gray.
  asked:
  - How do I recognise a deer tick?
  - how big are they
  - Found a tiny reddish bug with eight legs, is that a tick?
- question: Where is Lyme disease most common?
  answer: In the United States, most cases are reported from the Northeast, the mid-Atlantic and the upper Midwest, with smaller numbers along the northern Pacific coast. The disease also occurs in southern Canada, central and northern Europe, and parts of Asia. The affected area has expanded in recent decades.
  asked:
  - Which states have the most cases?
  - Travelling to Europe, do they have Lyme there?
  - high risk regions
- question: In what habitats are ticks found?
  answer: Ticks require humid, shaded surroundings and are most numerous in woodland, leaf litter, tall grass and brush. They wait on low vegetation and grasp a host as it passes; they cannot jump or fly and do not drop from trees. Walking in the center of trails reduces contact.
  asked:
  - Where do ticks live?
  - do ticks fall out of trees
  - Can they jump on you?
- question: At what time of year are ticks active?
  answer: The risk is greatest from May through August, when nymphs are feeding. Adult ticks are most active in autumn and early spring. Frost does not eliminate them, and they may seek a host on any winter day when the temperature is above freezing and the ground is free of snow.
  asked:
  - When is tick season?
  - do i still need to worry in december
  - Does the cold kill them off?
- question: What is the life cycle of a tick?
  answer: 'Blacklegged ticks live for two to three years and pass through four stages: egg, larva, nymph and adult. A blood meal is required at each stage after hatching. Larvae hatch free of Lyme bacteria and acquire them by feeding on infected mice or other small animals.'
  asked:
  - How long do ticks live?
  - what is a nymph
  - How do the ticks get infected in the first place?
- question: How long must a tick be attached to transmit Lyme disease?
  answer: In most cases, an infected tick must remain attached for more than 24 hours before the bacteria are transmitted, and the risk rises considerably after 36 to 48 hours. A tick that is still crawling on the skin and has not bitten cannot have transmitted the infection.
  asked:
  - How many hours does it take for a tick to infect you?
  - it was only on me for like 2 hrs, am i ok
  - A tick was walking on my arm but hadn't latched on. Any risk?
- question: How should an attached tick be removed?
  answer: Using fine-tipped tweezers, grasp the tick as close to the skin as possible and pull upward with steady, even pressure. Do not twist or squeeze the body. Afterward, clean the bite and your hands with soap and water or rubbing alcohol, and make a note of the date.
  asked:
  - What's the right way to remove a tick?
  - theres one stuck in my leg how do i get it out
  - Should I twist or pull straight?
- question: What if the mouthparts of the tick remain in the skin?
  answer: Mouthparts that break off cannot transmit Lyme disease on their own. If they can be lifted out easily with clean tweezers, remove them. Otherwise, leave the area alone, since the skin will expel the fragments as it heals. Digging with a needle increases the likelihood of a wound infection.
  asked:
  - the head is still in there!!
  - I pulled the tick off and a black speck stayed behind
  - Do I need to dig out the bits that broke off?
- question: Should petroleum jelly or heat be used to make a tick detach?
  answer: No. Folk remedies such as coating the tick with petroleum jelly, nail polish or essential oils, or touching it with a hot match, are not recommended. These methods are unreliable, may injure the skin and prolong the time for which the tick is attached, thereby increasing the risk of infection.
  asked:
  - Can I burn a tick off?
  - does smothering it with vaseline work
  - Grandma says to paint nail polish on it
- question: How should a tick be disposed of?
  answer: A live tick may be placed in rubbing alcohol, wrapped tightly in adhesive tape or flushed down the toilet. Never crush it with bare fingers. If you wish to show it to a health care provider for identification, take a photograph or keep it in a sealed container.
  asked:
  - What do I do with the tick once it's out?
  - ok to flush it?
- question: Should a removed tick be tested?
  answer: Testing of individual ticks is generally not recommended as a basis for medical decisions. A positive result does not mean that you were infected, and a negative result may give false reassurance, since another bite may have been missed. Commercial laboratories offering this service are not always held to clinical standards.
  asked:
  - Is it worth sending the tick to a lab?
  - The tick came back positive, does that mean I have it?
- question: Are preventive antibiotics recommended after a tick bite?
  answer: Antibiotics are not routinely given after a bite. A provider may offer a single dose of doxycycline if the tick was a blacklegged tick, was engorged or attached for at least 36 hours, and was acquired in a high-risk area. The dose must be taken within 72 hours of removal.
  asked:
  - Just got bitten, should I take antibiotics just in case?
  - single dose doxy prophylaxis
  - Took the tick off four days ago. Too late for the preventive pill?
- question: When should I see a doctor after a tick bite?
  answer: Monitor your health for 30 days after the bite. Consult a health care provider if you develop a spreading rash, fever or unusual tiredness during that period, and state when and where the bite occurred. Seek emergency care at once for difficulty breathing or swelling of the throat.
  asked:
  - Do I need to go to the doctor for a tick bite?
  - how long should i keep an eye on myself after being bitten
- question: What are the early symptoms of Lyme disease?
  answer: Early symptoms typically appear 3 to 30 days after the bite. They include fever, chills, headache, fatigue, muscle aches and swollen lymph nodes, often together with an expanding rash. The illness may resemble influenza, although cough, sore throat and a runny nose are not characteristic.
  asked:
  - What are the first signs?
  - feel achy and feverish a week after camping, could it be lyme
  - What's the incubation period?
- question: What are the later symptoms of untreated Lyme disease?
  answer: Without treatment, the bacteria may spread through the body over weeks or months. Possible consequences include additional rashes, severe headaches, swollen joints, nerve pain and disturbances of heart rhythm. Symptoms may come and go. Antibiotics remain effective at this stage, although recovery may be slower.
  asked:
  - What happens if Lyme is never treated?
  - late stage symtoms
- question: What does the Lyme disease rash look like?
  answer: The rash, known as erythema migrans, is a round or oval patch that expands over several days to more than five centimeters across. It may clear in the center, producing a bull's-eye appearance. It may feel warm but is seldom itchy or painful. On darker skin, it can resemble a bruise.
  asked:
  - I have a red ring on my thigh that keeps growing
  - Is it always a bullseye?
  - How does the rash appear on dark skin?
- question: Is it possible to have Lyme disease without a rash?
  answer: Yes. Approximately 20 to 30 percent of infected people never notice a rash. In some, none develops; in others, it is hidden on the scalp or back. The absence of a rash should therefore not be used to exclude the disease in a person with compatible symptoms and possible exposure.
  asked:
  - Does everyone get the rash?
  - no mark on my skin at all, can it still be lyme
- question: Is a small red bump at the bite site a sign of Lyme disease?
  answer: A small, itchy bump that appears within a day of the bite is usually a reaction to tick saliva and does not indicate infection. It generally stays smaller than a coin and fades within a few days. Outlining the area with a pen makes it easier to see whether it is expanding.
  asked:
  - Removed a tick yesterday and the spot is a bit red and itchy
  - is a little lump after the bite normal
- question: What is Lyme arthritis?
  answer: Lyme arthritis occurs when the bacteria enter joint tissue and cause inflammation, usually several months after infection. It produces marked swelling of one or a few large joints, most often the knee. Treatment consists of four weeks of oral antibiotics. Persistent swelling may require referral to a rheumatologist.
  asked:
  - Can Lyme affect your joints?
  - my knee has ballooned months after a tick bite
- question: What is Lyme carditis?
  answer: Lyme carditis occurs in about one in a hundred reported cases, when the bacteria interfere with electrical signals in the heart. Symptoms include palpitations, light-headedness, fainting, chest pain and shortness of breath. The condition can be fatal and requires immediate medical attention. Some patients need a temporary pacemaker.
  asked:
  - Can Lyme damage the heart?
  - I have lyme and keep getting palpitations and nearly fainted
- question: How does Lyme disease affect the nervous system?
  answer: The infection may inflame the cranial nerves, the nerve roots or the membranes surrounding the brain. This can result in drooping of the face, numbness, tingling, shooting pains or meningitis with a stiff neck. Sudden facial weakness should always be assessed as an emergency, since it may also indicate a stroke.
  asked:
  - neurological lyme
  - Can it cause facial palsy?
  - Could the pins and needles in my feet be from Lyme?
- question: How is Lyme disease diagnosed?
  answer: Providers consider the symptoms, the likelihood of tick exposure and, where appropriate, laboratory results. A typical rash is sufficient for diagnosis without testing. In other cases, a two-step blood test for antibodies is used, in which an initial immunoassay is confirmed by a Western blot or a second immunoassay.
  asked:
  - How do doctors tell if you have it?
  - is there a blood test for lyme
  - What's a western blot?
- question: Can a Lyme disease test be negative in an infected person?
  answer: Yes. The body needs several weeks to produce detectable antibodies, so blood drawn soon after infection may give a false negative result. Sensitivity is high after four to six weeks. If symptoms continue following an early negative result, the provider may repeat the test on a new sample.
  asked:
  - My bloodwork was negative but I still feel ill
  - can you test too early
  - How long after the bite until it shows up in my blood?
- question: Why does a test remain positive after treatment?
  answer: Antibodies may persist in the blood for months or years after the bacteria have been eliminated. A positive result following treatment therefore does not show that the infection is still active. For this reason, repeat testing is not recommended as a means of confirming that a patient has been cured.
  asked:
  - Had Lyme three years ago and I still test positive
  - should i get retested to make sure its gone
- question: Are home test kits and alternative laboratory tests reliable?
  answer: Some commercial laboratories sell tests whose accuracy has not been established, including urine antigen tests, lymphocyte transformation tests and certain mail-order kits. These may yield false positive results and delay diagnosis of the true cause of illness. Ask your provider whether a test has received regulatory clearance.
  asked:
  - Can I trust a Lyme kit I bought online?
  - a private clinic offers a urine test, is it legit
- question: How is Lyme disease treated?
  answer: Early Lyme disease is treated with oral antibiotics, most commonly doxycycline for 10 to 14 days, or amoxicillin or cefuroxime for 14 days. Intravenous treatment is reserved for certain serious complications. The full course should be completed even if symptoms improve. Most patients are cured by a single course.
  asked:
  - Is there a cure?
  - what meds do they give you for lyme
  - How many days of antibiotics will I need?
- question: What side effects can treatment cause?
  answer: Antibiotics may cause nausea, diarrhea or yeast infections. Doxycycline also increases sensitivity to sunlight. Some patients experience a brief worsening of fever and aches during the first day of therapy, known as a Jarisch-Herxheimer reaction. Hives, breathing difficulty or severe diarrhea require prompt medical attention.
  asked:
  - Started the pills yesterday and feel worse
  - can i go in the sun on doxycycline
  - What is herxing?
- question: What is post-treatment Lyme disease syndrome?
  answer: Approximately 5 to 10 percent of patients report fatigue, body aches or difficulty concentrating for more than six months after appropriate treatment. The cause is not known. The condition is sometimes called chronic Lyme disease, although that term is imprecise. Most patients improve gradually with care directed at their symptoms.
  asked:
  - Is chronic Lyme real?
  - finished treatment last year, still exhausted with brain fog
- question: Are long-term antibiotics helpful for persistent symptoms?
  answer: Controlled studies have found no lasting benefit from prolonged antibiotic therapy in patients whose symptoms continue after standard treatment. Extended courses, particularly those given intravenously, have caused bloodstream infections, gallbladder disease and severe colitis. Patients who are offered such therapy are encouraged to obtain a second opinion.
  asked:
  - A clinic wants to put me on IV antibiotics for six months. Good idea?
  - would staying on antibiotics longer help
- question: Can herbal or alternative remedies cure Lyme disease?
  answer: No herbal product, dietary supplement or special diet has been shown to cure the infection. Colloidal silver, ozone, hyperbaric oxygen and electromagnetic devices are likewise unproven, and some have caused serious harm. Inform your provider of any supplements you use, as they may interact with prescribed medicines.
  asked:
  - Can I treat it naturally?
  - does colloidal silver work
- question: Can a person get Lyme disease more than once?
  answer: Yes. A previous infection does not provide reliable immunity, and a person may be infected again by another bite. A new expanding rash in someone who was successfully treated almost always represents a new infection rather than a relapse. Former patients should continue to take the usual precautions.
  asked:
  - Am I immune now that I've had it?
  - can u get lyme twice
- question: Is there a vaccine against Lyme disease?
  answer: No vaccine for people is currently available. An earlier product was withdrawn by its manufacturer in 2002 because of low demand, and any protection it provided has since waned. New candidates are being evaluated in clinical trials. Vaccination against tick-borne encephalitis does not protect against Lyme disease.
  asked:
  - Can I get a shot to prevent it?
  - lyme vacine
  - Does my TBE jab cover Lyme as well?
- question: What are the risks of Lyme disease during pregnancy?
  answer: Untreated infection during pregnancy may affect the placenta, although transmission to the fetus is rare. With appropriate antibiotic treatment, no increase in adverse birth outcomes has been observed. Amoxicillin is commonly selected for pregnant patients. There are no reports of the disease being transmitted through breast milk.
  asked:
  - I'm 20 weeks along and have Lyme. Will the baby be OK?
  - can i keep breastfeeding
- question: How does Lyme disease affect children?
  answer: Children aged five to nine are among the groups most often infected, largely because of outdoor play. Their symptoms resemble those of adults, although young children may simply appear irritable or begin to limp. Antibiotic doses are adjusted for body weight, and the outlook after treatment is excellent.
  asked:
  - Is Lyme different in kids?
  - My 6 year old was diagnosed, will she fully recover?
- question: Can I donate blood if I have had Lyme disease?
  answer: No case of Lyme disease has been linked to a blood transfusion. Nevertheless, persons who are ill or are taking antibiotics for the infection should not donate. Those who have completed treatment and recovered are generally eligible, subject to the screening rules of the collection center.
  asked:
  - Am I allowed to give blood after Lyme?
  - can it be passed through a transfusion
- question: What other diseases do ticks transmit?
  answer: Blacklegged ticks may also transmit anaplasmosis, babesiosis and Powassan virus. A single bite can cause more than one illness, which is known as coinfection. Other tick species carry ehrlichiosis, tularemia and spotted fevers. A high fever that persists despite Lyme disease treatment warrants evaluation for these infections.
  asked:
  - What else can you catch from a tick?
  - lyme co-infections
- question: Which repellents are effective against ticks?
  answer: Use a registered skin repellent containing DEET, picaridin, IR3535 or oil of lemon eucalyptus, and reapply it as the label directs. When sunscreen is also used, apply the sunscreen first. Oil of lemon eucalyptus should generally not be used on children younger than three years of age.
  asked:
  - best bug spray for ticks?
  - Does DEET work?
  - Which goes on first, sun cream or repellent?
- question: How should I dress to prevent tick bites?
  answer: Wear long sleeves, long trousers and closed shoes, and tuck trouser legs into socks. Light colors make ticks easier to see. Clothing and gear may be treated with 0.5 percent permethrin, which remains effective through several washes. Permethrin sprays must not be applied directly to the skin.
  asked:
  - what to wear hiking so i dont get bitten
  - How do I use permethrin?
- question: How do I check my body for ticks?
  answer: Inspect the entire body after outdoor activity, using a mirror where necessary. Pay particular attention to the scalp, ears, armpits, navel, waist, groin and backs of the knees. Showering within two hours of coming indoors helps to wash away unattached ticks and provides an opportunity for inspection.
  asked:
  - Where on the body do they usually hide?
  - does taking a shower after a walk help
  - how to do a tick check
- question: How can ticks on clothing be killed?
  answer: Place dry clothing in a tumble dryer on high heat for at least ten minutes; damp items need longer. If garments must be washed first, use hot water, since ticks can survive cold and warm cycles. Do not leave worn outdoor clothing on beds or upholstered furniture.
  asked:
  - Do ticks survive the washing machine?
  - how long in the dryer
- question: How can I reduce the number of ticks in my yard?
  answer: Mow the lawn regularly, clear fallen leaves and brush, and stack firewood in a dry place. A strip of gravel or wood chips one meter wide between the lawn and woodland limits tick movement. Keep play equipment in sunny areas. Pesticides may be applied in accordance with local regulations.
  asked:
  - Our garden is crawling with ticks, what can we do?
  - should i spray my lawn
- question: Can pets get Lyme disease?
  answer: Dogs can become infected and may show lameness, fever or loss of appetite; illness in cats is rare. Pets do not transmit the disease directly, but they may carry ticks into the home. Consult a veterinarian about preventive products, and never apply a product intended for dogs to a cat.
  asked:
  - my dog is limping after a tick bite
  - Can my cat give it to me?
- question: Can Lyme disease be acquired by eating game meat?
  answer: Lyme disease is not acquired by eating venison or other game, although meat should always be cooked thoroughly for general food safety. Hunters may be exposed to ticks that leave a carcass during field dressing, and should wear gloves and inspect themselves carefully after handling animals.
  asked:
  - Is deer meat safe if the animal was covered in ticks?
  - any risk from gutting a deer
- question: What precautions should employers of outdoor workers take?
  answer: Employers in forestry, landscaping, farming and utility maintenance should assess tick exposure as an occupational hazard. They should provide training, protective equipment and removal kits, and allow time for inspection at the end of each shift. Bites sustained on duty should be entered in the workplace incident log.
  asked:
  - I manage a forestry crew. What should I provide for them?
  - does my boss have to do anything about ticks on the job
- question: Must cases of Lyme disease be reported?
  answer: Lyme disease is a notifiable condition in many jurisdictions. Laboratories and health care providers submit reports to the local health authority, and patients need take no action themselves. The information is held in confidence and used to monitor trends. Tick bites without illness are not reportable.
  asked:
  - Do I have to tell the health department I've got it?
  - is lyme notifiable
unanswered:
- How much does a Lyme disease test cost?
- Who discovered Lyme disease?
- How many eggs does a tick lay?
- Can horses get Lyme disease?
- Can I donate a kidney if I have had Lyme disease?
- Do I need to fast before the Lyme blood test?
- How long can a tick survive under water?
- Does Lyme disease affect male fertility?
- Which cream will fade the scar from a tick bite?
- How do I sign up for a Lyme vaccine trial?
- What percentage of blacklegged ticks are infected?
- Can I drink alcohol during Lyme treatment?
- How do I get permethrin stains out of clothing?
- Which animals eat ticks?
- How many people die of Lyme disease each year?
- how is babesiosis treated
- Will my insurance pay for it?
- is there a support group near me
- Can I claim disability benefits?
- What is alpha-gal syndrome?
- Are ticks attracted to certain blood types?
- where does the name come from
- I missed a dose, should I double up?
- Do you have posters I can order for our school?
- How much funding goes into research?
- When can I start training for a marathon again?
- hello there
- How do I renew my passport?
- whats a good lasagna recipe
- Are you a real person?
