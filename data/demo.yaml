# Invented clients. `conversations` go through the real graph. `history` is bulk traffic, drawn by
# lot from these invented rates. Both are marked as simulated.
demo-saas:
  name: Demo Software
  template: saas
  conversations:
    - [Hello, "What does your product do?", "Is there an Android app?", Thanks]
    - ["How much does it cost per user?", We have budget approved for this, buyer@northwind.example]
    - ["Do you support SAML single sign-on?", "Where is our data stored?"]
    - ["Is there a free trial?", We are a team of 120 people, No thanks]
    - [I forgot my password]
    - ["Who won the match last night?"]
    - [Bonjour, "Quels sont vos tarifs ?", Je voudrais une démo, achats@fabrique.example]
    - ["Does it integrate with Slack?"]
    - ["Do you have an API?", "Can we host it on our own servers?", Ask a person, "Our security team requires it."]
    - [I was charged twice this month and need one payment back]
    - ["What are the API rate limits?", I want to talk to a human]
    - [the thing from before, "no, the other one"]
  history:
    daily: 190
    weekend: 0.45
    returning: 0.2
    places:
      - {site: www, weight: 7, engagement: 0.16}
      - {site: docs, weight: 3, engagement: 0.3}
    languages: {en: 8, fr: 2}
    intents:
      product: {weight: 28, messages: 2.4, converts: 0.06, routes: {product: 70, product>pricing: 16, product>demo: 8, product>human: 6}}
      pricing: {weight: 22, messages: 2.7, converts: 0.14, routes: {pricing: 66, pricing>demo: 20, pricing>sales: 10, pricing>human: 4}}
      technical: {weight: 20, messages: 3.6, converts: 0.19, routes: {technical: 54, technical>demo: 22, technical>pricing: 10, technical>human: 14}}
      support: {weight: 16, messages: 2.8, converts: 0.01, routes: {support: 62, support>human: 38}}
      sales: {weight: 7, messages: 3.1, converts: 0.24, routes: {sales: 55, sales>demo: 35, sales>human: 10}}
      demo: {weight: 4, messages: 3.4, converts: 0.6, routes: {demo: 1}}
      off_topic: {weight: 3, messages: 1.2, unanswered: 1, routes: {refuse: 1}}
    publishes:
      - {days_ago: 58, note: Name the trial in the pricing topic., settings: {intents.pricing.label: {en: prices and the trial, fr: tarifs et essai}}}
      - {days_ago: 17, note: A deadline counts for more., settings: {signals.timeline.weight: 4}}
    experiments: true

demo-library:
  name: Demo Library
  template: blank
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
    - ["Can I rent a room for a birthday party?", Ask a person]
  history:
    daily: 14
    weekend: 0.8
    returning: 0.3
    places: [{site: www, weight: 1, engagement: 0.12}]
    languages: {en: 1}
    intents:
      "": {weight: 1, messages: 1.7, converts: 0.03, routes: {faq: 85, faq>human: 7, human: 8}}

demo-shop:
  name: Demo Kitchen and Futsal
  template: shop
  conversations:
    - ["Ada menu apa saja?", mau pesan kimchi 2, ambil sendiri, Sari, ya]
    - ["Is the tennis court free tomorrow at 2?", Tom, "yes"]
    - ["Buka jam berapa?", "Ada tempat parkir?"]
    - ["Combien coûte le kimchi ?"]
  history:
    daily: 55
    weekend: 1.5
    returning: 0.45
    places:
      - {channel: whatsapp, weight: 7}
      - {site: www, weight: 3, engagement: 0.22}
    languages: {id: 85, en: 12, fr: 3}
    intents:
      product_inquiry: {weight: 36, messages: 4, converts: 0.7, routes: {information: 55, information>transaction: 42, information>human: 3}}
      general_question: {weight: 18, messages: 2, converts: 0.6, routes: {information: 78, information>booking: 16, information>human: 6}}
      place_order: {weight: 28, messages: 4.2, converts: 0.8, routes: {transaction: 95, transaction>human: 5}}
      create_booking: {weight: 18, messages: 4.5, converts: 0.64, routes: {booking: 97, booking>human: 3}}
    publishes:
      - {days_ago: 24, note: Approve fewer orders in the inbox., settings: {commerce.review_above: 1500000}}
