# Patterns are searched in lower-case text without accents.

# A clause with one of these is negated.
negation: >-
  \w+n't|(?:do|does|did|is|are|was|have|has|wo|ca|would)nt|not|no|never|cannot|none|nothing|nobody|neither|nor|without|zero|unnecessary|irrelevant|uninterested|lack|skip|forget about
# Unless it stands in one of these, which deny nothing that the clause goes on to say.
harmless: >-
  ^no (?=how|what|i\b|we\b)|no (?:later|more|less|fewer) than|not (?:only|just|sure|clear|certain)|why not|no idea|can'?t wait|(?:don'?t|do not|wouldn'?t) (?:know|mind|understand|suppose|see)|(?:can'?t|cannot|couldn'?t|didn'?t|could not|did not) (?:seem to )?(?:find|see)|or not|if not|^(?:isn|aren|don|doesn|can|couldn|wouldn)'?t (?=(?:there|you|it|we|i)\b)|(?<=\w \w+ )(?:with no|without) (?:a |any )?(?:credit|card|commit|obligation|pay|los|downtime|tax|vat)\w*|no (?:problem|worries)
# Where a clause ends, besides punctuation.
turns: but|however|although|though|because|since(?= we| i\b| our)|whereas|so(?= we| i\b| it| how| what| can| please)
# A clause also ends at a joiner, if one of the openers follows it.
joiners: and|plus|also
openers: >-
  i|we|our|my|it|the|a|an|there|you|your|how|what|is|are|do|does|can|could|would|will|need|want|have|must|please|just|only|also|looking|hoping
# What follows a negated clause and holds one of these goes on with its list.
alternatives: or|nor
courtesy: hi hello hey there good morning afternoon evening thanks thank you please ok okay yes no well so also sure great sorry actually

# Words that stand for one another in examples.
kinds:
  _many: >-
    ten eleven twelve dozen dozens fifteen twenty thirty forty fifty sixty seventy eighty ninety hundred
    hundreds thousand thousands
  _few: two three four five six seven eight nine
  _date: >-
    january february march april june july august september october november december monday tuesday
    wednesday thursday friday q1 q2 q3 q4 spring summer autumn winter tomorrow christmas
  _period: day days week weeks month months quarter year years
  _people: >-
    people person persons employees employee staff users seats licences licenses members colleagues workers
    engineers developers agents reps folks headcount workforce
  _money: dollars euros pounds usd eur gbp k
  _price: >-
    price prices priced pricing cost costs fee fees quote quotation discount discounts expensive cheap cheaper
    cheapest affordable tariff ballpark
  _funds: budget budgets budgeted funds funding money spend spending
  _granted: approved approval allocated earmarked secured cleared greenlit authorised authorized
  _boss: ceo cto cfo coo cio vp founder cofounder owner director head president executive board leadership management
  _buy: buy buying purchase purchases purchasing procurement
  _decide: decide decides deciding decision decisions choose choosing choice select
  _begin: start launch rollout deploy deployment implement implementation operational kickoff begin
  _soon: asap soon urgent urgently immediately quickly
  _leave: >-
    switch switching replace replacing replacement migrate migrating migration leaving ditch ditching drop
    dropping alternative alternatives outgrown
  _compare: compare comparing comparison versus vs evaluating shortlist shortlisting shortlisted benchmark
  _vendor: vendor vendors provider providers supplier suppliers competitor competitors competition
  _tool: tool tools software solution solutions system platform product
  _current: current currently existing
  _unhappy: unhappy frustrated frustrating disappointed dissatisfied fed tired clunky nightmare hate
  _happy: happy satisfied pleased love loves
  _try: demo demos demonstration walkthrough tour trial pilot poc sandbox presentation
  _assurance: >-
    sso saml scim ldap okta soc soc2 iso gdpr hipaa ccpa pci fedramp sla slas dpa uptime certified certification
    certifications compliant compliance residency premise premises prem pentest penetration infosec ciso
  _trouble: >-
    error errors bug broken crash crashed crashes failed fails failing down outage locked blocked stuck wrong
    incorrect lost fix froze refund charged

# Messages that show no signal, unless they are close to its examples. They are model-written.
ordinary:
  - What features do you have?
  - Tell me about your software
  - Who is the product meant for?
  - Is there a mobile app?
  - Does it work offline?
  - Can I customise the dashboard?
  - What kind of reports can I build?
  - Which languages are available?
  - Does it integrate with Google Drive?
  - Do you support webhooks?
  - Where is the documentation?
  - Can I import a CSV file?
  - How do I create a new project?
  - How do I delete an item?
  - Can I replace a file with a newer version?
  - Can a reminder repeat every week?
  - Could you try again?
  - Can I send reminders to my colleagues?
  - Is there a limit on the number of files?
  - Can I use it on two devices?
  - Where do I find the settings?
  - Can I print it or save it as a PDF?
  - Is it easy to use?
  - Do you have training videos?
  - We use it every day for our work
  - We need a way to organise our documents
  - I forgot my password
  - The app keeps crashing
  - The page is very slow today
  - My data has disappeared
  - The sync has been failing for 3 days
  - I found a bug
  - We have an outage
  - How do I cancel my subscription?
  - Please delete my account
  - I need help with a problem
  - What is the status of my ticket?
  - How can I contact support?
  - When are you open?
  - Where is your company based?
  - Do you have any job openings?
  - I'm doing research for my thesis
  - We offer marketing services and would like to partner with you
  - Are you a bot?
  - My name is Alex
  - I work at a company in Berlin
  - Here is my email address
  - Yes please
  - That sounds good
  - I will think about it
  - Let me check with my colleague
  - One moment
  - I have another question
  - That is interesting, tell me more
  - What do you mean?
  - Have a nice weekend
  - What's the weather like tomorrow?
  - Who won the game last night?
  - Tell me a joke
  - Book me a table for 12 people on Friday
  - Set an alarm for 7 in the morning
  - What is 250 divided by 15?
  - How many people live in Canada?
  - Should I buy a new laptop?
  - How much money is in my bank account?
  - I am going on a trip in July
  - Can you recommend a good restaurant?
