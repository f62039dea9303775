# Model-written conversations, by template. The mix is fixed, so that runs can be compared.
saas:
  - [Hi, "What does your product do?", "Is there an Android app?", thanks]
  - ["How much does it cost?", "and for nonprofits?", "Is there a free trial?"]
  - ["Do you have a REST API?", "what are its limits?", "Do you support SAML single sign-on?"]
  - ["Can I get a demo?", ana@blue-fox.example, Ana Silva, Blue Fox]
  - [I forgot my password, "That worked, thanks"]
  - [The app crashes when I open a project, It started today and says error 500, bob@corp.example]
  - [Bonjour, "Quels sont vos tarifs ?", "Où sont hébergées les données ?"]
  - ["who won the match last night?", "Can I export my data?", I want to talk to a human]
assistant:
  - ["what is 2 to the power of 10?", now multiply that by 3, convert 5 miles to km]
  - ["What can you do?", Write a Python function that reverses a string, just optimize it]
restaurant:
  - [Find me an Italian restaurant in Soho, something cheaper, "What is the cancellation policy?"]
  - ["Is a deposit required?", Any Thai places in Camden]
