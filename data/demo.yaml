# Invented clients and scripted visitors. Their replies and figures come from the real graph.
demo-saas:
  name: Demo Software
  template: saas
  silent_visitors: 21
  conversations:
    - [Hello, "What does your product do?", "Is there an Android app?", Thanks]
    - ["How much does it cost per user?", We have budget approved for this, buyer@northwind.example]
    - ["Do you support SAML single sign-on?", "Where is our data stored?"]
    - ["Is there a free trial?", We are a team of 120 people, No thanks]
    - [I forgot my password]
    - ["Who won the match last night?"]
    - [Bonjour, "Quels sont vos tarifs ?", Je voudrais une démo, achats@fabrique.example]
    - ["Does it integrate with Slack?"]
    - ["Do you have an API?", "Can we host it on our own servers?", "Our security team requires it."]
    - [I was charged twice this month and need one payment back]
    - ["What are the API rate limits?", I want to talk to a human]
    - [the thing from before, "no, the other one"]

demo-library:
  name: Demo Library
  template: blank
  silent_visitors: 6
  faq:
    - id: hours
      question: What are your opening hours?
      answer: We are open Monday to Saturday, 9:00 to 19:00.
    - id: card
      question: How do I get a library card?
      answer: Bring proof of your address to the front desk. The card is free.
    - id: loan
      question: How long can I borrow a book?
      answer: Three weeks, and you can have up to ten books at a time.
    - id: renew
      question: How do I renew a book?
      answer: Renew it in your online account, up to twice, unless somebody has reserved it.
    - id: fees
      question: Is there a fee for returning a book late?
      answer: There is no fee, but your card is paused once a book is two weeks late.
    - id: wifi
      question: Do you have free Wi-Fi?
      also_asked: ["Is there wifi?"]
      answer: Wi-Fi is free on every floor, and needs no password.
  conversations:
    - ["What hours are you open?", "Is there wifi?"]
    - ["How can I renew my books?"]
    - ["Can I rent a room for a birthday party?"]
