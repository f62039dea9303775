# How the check of a worded reply reads English. core/agents/claims/vocabulary.py describes the keys.
# Patterns see lower case without accents.
stemmer: english
grammar: >-
  a an the this that these those it its it's they them their theirs he him his she her i i'm i've i'll i'd me my we
  we're we've we'll us our ours you you're you've you'll you'd your yours yourself itself there there's here here's
  that's they're is are was were be been being am do does did done doing have has had having will would can could may
  might shall should to of in on at by for with from as into onto about through via per than then so such also too very
  just and or but if when whenever while where which who whom whose what what's how why whether because since although
  though however unless once until either both other others another own same up out over down off within between among
  across during upon against along around s e g eg etc let's one ones
filler: >-
  yes sure certainly absolutely indeed course actually currently simply really still already now well please thanks
  thank hello hi welcome sorry apologies apologize apologise afraid unfortunately glad happy great good nice news worry
  worries hope help helps helpful assist assistance question questions ask asking asked answer know let feel anything
  else further more bye goodbye okay ok understand understood hear trouble inconvenience frustrating patience
  additionally furthermore moreover therefore thus instead alternatively otherwise finally first second third next
  lastly overall summary short note noted keep mind example examples instance like following follow follows step steps
  way ways thing things various several specific specifically particular certain general generally based according
  document documents documentation docs source sources text passage passages article information detail details mention
  mentions mentioned say says said state states stated describe described explain explains suggest suggests indicate
  indicates mean means provide provides provided offer offers offered get gets got give gives make makes made take takes
  use uses used using go goes come comes want wants wish try able possible possibility option options available allow
  allows lets ensure case find found look see tell need needs needed seem seems appear likely typically usually often
  main primary key important essential additional consider considering potential potentially due various range variety
  notable simple easy easily best relevant appropriate related regarding involve involves including refer refers lead
  leading reason reasons approach method process feature features element elements aspect factor factors type types
  confusion confusing misunderstanding mistake correct right true previous earlier response clarify clarification
  assistant personally recommend recommended informed decision happen happens occur occurs approximately roughly located
  called known link instructions guide learn read referred referring interested curious wondering
  advice guidance receive receives obtain remain remains stay stays kind even yet far especially rather couple many much little bit
joiners: >-
  and or but if when whenever while whereas because since although though however unless until once which who so
lists: and or
until: until unless
hedges: might
conditions: verify ensure sure if when whenever unless until once after before whether
negations: >-
  not no never none neither nor cannot nobody nothing nowhere can't cant don't dont doesn't didn't won't wouldn't
  couldn't shouldn't mustn't isn't aren't wasn't weren't hasn't haven't hadn't needn't unable impossible unavailable
  lack lacks prohibited forbidden
without: without
negated: {hidden: visible, unpaid: paid, unsupported: supported, unnecessary: necessary, ineligible: eligible, nonrefundable: refundable, irreversible: reversible, incompatible: compatible, unlimited: limit, optional: required, invalid: valid, excluded: included, excludes: includes}
rewritten:
  "\\b(?:as long as|provided that)\\b": if
  "\\bnon-(?=\\w+ble\\b)": "not "
  "\\bnon-\\w+s\\b": others
  "\\bcredit(?= card)": ""
  "\\bfail(?:s|ed|ing|ure)?(?= to\\b| of \\w+ to\\b)": not
  "^always ": ""
  "\\b(?:at no (?:extra |additional )?(?:charge|cost)|free of charge|costs? (?:you )?nothing|on us|on the house)\\b": free
negating_prefixes: un non dis
asides:
  - >-
    ^(?:Hi|Hello|Thanks|Thank you|Sorry|Sure|Noted),? [A-Z]\w+(?=[,.!])
  - >-
    \b(?:two|three|four|five)(?= (?:\w+ )?(?:ways|steps|methods|reasons|things|points|examples|approaches|factors|differences|types|kinds|categories)\b)
  - >-
    (?<=[Hh]ere are )(?:two|three|four|five|six)\b(?=[^.]*:)
  - >-
    (?<=ccording to )(?:[Dd]ocument|[Pp]assage|[Ss]ource) \d\b
idioms: >-
  \b(?:sorry (?:to hear )?(?:that )?you(?:'re| are) (?:leaving|having \w+)|i apologi[sz]e (?:for|if) (?:\w+ ){0,6}(?:confusion|inconvenience|misunderstanding|trouble)|(?:feel free to|(?:do not|don't) hesitate to|(?:help|questions|assistance),(?: please| just)?) (?:contact us|reach out(?: to us)?|get in touch)|not only(?=.*\bbut\b)|no problem|no worries|(?:do not|don't) (?:worry|hesitate|forget)|or not|no (?:more|later|less|fewer) than|no matter|at all|first of all|that's all|all right|in all|all you (?:need|have) to do|feel free|(?:have|enjoy) (?:a|your) (?:\w+ )?(?:day|evening|weekend)|(?:thanks|thank you) for (?:\w+ing|your \w+)(?: out| us| in touch)?|any (?:other|more|further) questions?|any questions?)\b
every: all every any always everyone everybody everything anyone anybody anywhere everywhere anytime whatever regardless
determiners: all every any
each: each both entire whole
only: only solely exclusively
some: some most certain selected few sometimes usually often except
absolutes: (?<!can )\balways\b|\b(?:in (?:all cases|every case)|regardless|whatever the)\b
provisos: >-
  \b(?:if|when|unless|only|except|as long as|provided that|(?:over|above|from|under|below|within|up to|at least|more than) [$€£]?\d+|\d+ or more)\b
commits: >-
  \b(?:we|our|us|i'll|i will|will (?:call|contact|get back)|you(?:'ll| will)?(?: also)? (?:get|receive)|(?:includes|comes? with(?= an? )|is included|are included)(?!:))\b
advice:
  - >-
    \b(?:may|might|consult\w*|recommend\w*|advis\w+|consider|(?:is|'s)(?: \w+)? (?:important|essential|crucial|best|wise|a good idea) to)\b
  - >-
    ^(?:overall|in (?:summary|short|conclusion)|by (?:following|doing)|i hope|(?:this|these|that)(?: \w+){0,2} (?:helps?|ensures?|suggests?|happens?))\b
subject: ^[A-Z]\w+(?= \(| (?:is|has|adds|includes|costs|offers|comes|supports|gives|starts|allows|does|plan)\b)
bare_yes: ^\W*(?:yes|yep|absolutely)\b
bare_no: ^\W*(?:no|nope)\s*(?:[,.!;:—–-]|$)
offers: free discount refund voucher gift guarantee credit compensation waive upgrade lifetime trial
speaks_of_sources:
  - >-
    \b(?:documents?|documentation|docs|sources?|pages?|passages?|articles?|texts?|context|it(?= does not (?:provide|specify|say|mention) (?:\w+ )?(?:details|information|wh|how|if))|information|faq|results?|materials?|help cent(?:re|er)|knowledge base)\b[^,;]{0,40}?(?:\bnot|n't|\bno|\bnothing)\b(?: \w+ly)? (?:say|tell|mention|specify|state|cover|contain|provide|include|give|list|explain|describe|address|answer|indicate|detail|discuss|offer|have|information|details?|about)\b
  - >-
    \b(?:i|we) (?:do not|don't|did not|didn't|could not|couldn't|cannot|can't|am not able to|am unable to|was unable to|wasn't able to)(?: \w+ly)? (?:know|find|see|say|tell|confirm|answer|help with|have (?:\w+ ){0,3}(?:information|details?|answer|data))\b
  - >-
    \bi (?:do not|don't) have\b|\bi(?: am|'m) (?:not (?:sure|certain|able to)|unable to)\b|\bi (?:cannot|can't)\b|\bi (?:have|found|see) (?:no|nothing)\b
  - >-
    \b(?:no|not any|n't any)(?: \w+)? (?:information|mention|details?) (?:about|on|of|regarding|in|is)\b
  - >-
    (?:\bnot|n't)(?: \w+ly)? (?:mentioned|specified|stated|documented|(?:covered|provided|listed|described) (?:in|by) (?:the|our|my|these) (?:\w+ )?(?:doc|source|page|passage|article|text|information|faq))
contrast: \b(?:but|however|although|though|yet|so|instead|because)\b|;|\s[—–-]\s|—|:\s|,\s(?=(?:and )?(?:it|you|we|they|there|the|all|our|your)\b)
asks_for: >-
  ^\W*(?:(?:please|just|kindly)\W+)*(?:tell me|let (?:me|us) know|(?:give|send|share) (?:me|with me)|i(?: would|'d)? need (?:to know|your))\b
turns_to_asking: >-
  [,;:—–-] ?(?:so |and |but )?(?:would|do|does|shall|should|can|could|is|are|want|right|okay|ok)\b
acts:
  verbs: >-
    cancel refund delete remove close reset change update upgrade downgrade book reserve schedule reschedule order place
    send email forward escalate transfer notify inform contact issue process apply add credit charge waive extend renew
    activate reactivate deactivate enable disable unlock block suspend pause restore create open submit file raise record
    note save register log sign subscribe unsubscribe switch move set fix resolve approve confirm arrange ship pass turn
    stop end terminate grant give pay reimburse correct handle complete make take put resend flag report call sort
    offer freeze
  harmless: >-
    found checked looked searched understood read saw seen heard noticed meant mentioned said explained listed thought
    asked calculated worked got had did been was were could would wanted hoped need misunderstood summarized summarised
    outlined described included received provided shared suggested
  irregular: {frozen: freeze, sent: send, resent: resend, gave: give, given: give, paid: pay, made: make, took: take, taken: take, set: set, reset: reset, put: put}
  by_me:
    - >-
      \bi(?:'ve| have| had)?(?: (?:just|now|already|also|\w+ly|(?:gone|went) ahead and))* (?P<verb>\w+ed|sent|resent|gave|given|paid|made|took|taken|set|reset|put|frozen?|withdrawn|shut|cut|bought|undone|begun)\b
  reported:
    - >-
      \bwe(?:'ve| have)?(?: (?:just|now|already|also|\w+ly|(?:gone|went) ahead and))* (?P<verb>\w+ed|sent|resent|given|paid|set|reset)\b
    - >-
      (?:\bhas|\bhave|'s|'ve)(?: (?:just|now|already|also|\w+ly))* been(?: (?:\w+ly))? (?P<verb>\w+)
    - >-
      (?:\bis|\bare|'s|'re) (?:now|hereby|all)(?: \w+ly)? (?P<verb>\w+ed|sent|paid|set|reset)\b
    - >-
      \byour(?: [\w-]+){1,4} (?:was|were|is being|are being)(?: (?:just|\w+ly))? (?P<verb>\w+ed|sent|paid|reset)\b
    - >-
      ^\W*(?:\w+, )?your(?: [\w-]+){1,3} (?:is|are) (?P<verb>cancell?ed|booked|confirmed|refunded|closed|deleted|approved|reset|scheduled|placed)(?:\W*$| now| for| as of)
    - >-
      ^\W*(?:[\w']+,? ){0,2}(?P<verb>cancell?ed|booked|confirmed|refunded|issued|processed|deleted|placed|sent)(?: successfully| for you| now)?[.!]*$
    - >-
      \b(?:i(?:'ll| will| shall| am going to|'m going to| can| have managed to| was able to)|let me)(?: (?:just|now|also|\w+ly|go ahead and))* (?P<verb>\w+)\b(?! (?:you )?(?:sure|a look|clear|an example|more|some|details|information|that))
    - >-
      \b(?:i(?:'m| am)|we(?:'re| are) now)(?: (?:just|now|also))* (?P<verb>\w+ing)\b
  done: ^\W*(?:(?:it's|it is|that's|that is|all|consider it) )?(?:done|sorted|taken care of)\s*(?:[.!,:—–-]|$)|\bis on its way\b
  yours: your
  accounts: subscription account order booking reservation refund payment card invoice ticket plan password
# Words of one meaning. The names are the same in each language's file, so they also translate.
alike:
  price: price cost fee charge pricing rate tariff
  free: free complimentary gratis
  discount: discount rebate promo
  refund: refund reimburse reimbursement refundable
  voucher: voucher coupon
  gift: gift
  guarantee: guarantee warranty
  credit: credit
  compensation: compensation compensate
  trial: trial
  pay: pay payment paid
  invoice: invoice bill billing
  buy: buy purchase bought
  order: order
  plan: plan tier package
  subscription: subscription subscribe
  cancel: cancel cancellation terminate
  delete: delete remove erase removal
  change: change modify edit update adjust alter
  create: create add
  choose: choose select pick chosen
  click: click press tap hit
  open: open navigate visit head
  close: close shut
  enter: enter fill input
  record: record save store note register kept retain
  send: send sent
  show: show display view appear shown visible
  include: include contain
  require: require must necessary mandatory obligatory requirement
  enable: enable activate
  disable: disable deactivate
  start: start begin launch began
  end: end finish expire
  last: last duration
  contact: contact reach
  deliver: deliver delivery ship shipping
  return: return
  book: book reserve reservation booking
  check: check verify
  configure: configure setup setting configuration
  connect: connect integrate integration
  login: login signin
  work: work function operate
  user: user person people seat member
  customer: customer client buyer
  team: team staff
  company: company business organization organisation firm
  account: account
  password: password
  email: email mail
  phone: phone telephone
  address: address
  card: card
  data: data
  file: file
  app: app application
  site: site website
  product: product item goods
  project: project
  task: task
  report: report
  problem: problem issue error
  support: support
  backup: backup
  request: request
  limit: limit cap restrict restriction
  quote: quote
  automatic: automatic automatically
  manual: manual manually
  immediate: immediately instantly
  time: time moment
  minute: minute
  hour: hour hourly
  day: day daily
  week: week weekly
  month: month monthly
  year: year yearly annual annually
  monday: monday
  tuesday: tuesday
  wednesday: wednesday
  thursday: thursday
  friday: friday
  saturday: saturday
  sunday: sunday
  before: before prior advance
  after: after afterwards later
  most: maximum max
  least: minimum least
  increase: increase raise higher
  decrease: decrease reduce lower
  public: public
  private: private
  admin: admin administrator
  new: new
  big: big large
periods: minute hour day week month year
opposites:
  - [enable, disable]
  - [before, after]
  - [most, least]
  - [increase, decrease]
  - [automatic, manual]
  - [public, private]
  - [create, delete]
  - [start, end]
  - [open, close]
  - [minute, hour, day, week, month, year]
  - [monday, tuesday, wednesday, thursday, friday, saturday, sunday]
