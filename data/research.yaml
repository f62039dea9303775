# The dimensions of each type of question, for a run without a chat model. They also fill up a
# model's plan that is too short.
#
# {subject} is the question's keywords. A dimension with {option} is repeated for each thing that a
# comparison names. `cue` names a list in data/languages, and `sources` are tried in this order.
factual:
  - title: Direct answer
    scope: What the closest sources say in answer.
    reason: The question asks for a fact.
    query: "{subject}"
    spread: false
    sources: [knowledge, wikipedia, duckduckgo, arxiv, hackernews, github]
  - title: Details
    scope: Figures, conditions and exceptions that go with the answer.
    reason: An answer without its conditions can mislead.
    query: "{subject} facts"
    spread: false
    sources: [knowledge, duckduckgo, wikipedia, hackernews, arxiv, github]
  - title: Context
    scope: What else the sources say on the subject.
    reason: Further sources confirm the answer or contradict it.
    query: "{subject} overview"
    sources: [knowledge, wikipedia, duckduckgo, hackernews, arxiv, github]

comparison:
  - title: "{option}"
    scope: What {option} is and does.
    reason: Each option is first looked at alone.
    query: "{option} {purpose}"
    about: "{option}"
    sources: [knowledge, wikipedia, duckduckgo, github, hackernews, arxiv]
  - title: Head to head
    scope: Where sources set the options against each other.
    reason: A direct comparison uses one yardstick for both.
    query: "{subject}"
    cue: comparing
    sources: [knowledge, duckduckgo, hackernews, wikipedia, arxiv, github]
  - title: Performance
    scope: Speed, scale and quality.
    reason: The options may differ in how well they work.
    query: "{subject} performance"
    cue: performance
    sources: [knowledge, duckduckgo, hackernews, arxiv, github, wikipedia]
  - &cost
    title: Cost
    scope: Prices, licences and upkeep.
    reason: Cost often settles the matter.
    query: "{subject} cost"
    cue: cost
    sources: [knowledge, duckduckgo, hackernews, wikipedia, github, arxiv]
  - &risks
    title: Risks
    scope: Known problems and limits.
    reason: Whoever promotes something leaves these out.
    query: "{subject} problems"
    cue: risk
    sources: [knowledge, duckduckgo, hackernews, arxiv, wikipedia, github]

decision:
  - title: Benefits
    scope: What speaks for it.
    reason: A decision needs the case in favour.
    query: "{subject} benefits"
    cue: benefit
    sources: [knowledge, duckduckgo, wikipedia, arxiv, hackernews, github]
  - *risks
  - *cost
  - title: Alternatives
    scope: What could be done instead.
    reason: A choice is only as good as what it beats.
    query: "{subject} alternative"
    cue: alternative
    sources: [knowledge, duckduckgo, github, hackernews, wikipedia, arxiv]
  - title: Experience
    scope: What those who did it report.
    reason: Practice shows what descriptions do not.
    query: "{subject} experience"
    cue: experience
    sources: [knowledge, hackernews, duckduckgo, arxiv, wikipedia, github]

landscape:
  - title: Overview
    scope: What the field is.
    reason: The rest needs a frame.
    query: "{subject}"
    sources: [knowledge, wikipedia, duckduckgo, arxiv, hackernews, github]
  - title: Main options
    scope: The tools, products and approaches in use.
    reason: A landscape is made of these.
    query: "{subject} tool"
    cue: option
    sources: [knowledge, github, duckduckgo, hackernews, wikipedia, arxiv]
  - title: Recent developments
    scope: What is new.
    reason: Overviews age quickly.
    query: "{subject} new"
    cue: trend
    sources: [knowledge, arxiv, hackernews, duckduckgo, github, wikipedia]
  - *risks
