# Model-written and model-labelled. The business and its facts are made up.
entries:
- question: Returns
  answer: Send unworn items back within 30 days, tags attached. Use the prepaid label in your parcel.
  asked:
  - How do I return something?
  - dont like the dress, can i send it back
  - Do the tags have to be on?
- question: When will I get my refund?
  answer: We refund your original payment method within five working days of receiving the item.
  asked:
  - You've had my return since Monday, where's my money?
  - how long do refunds take
- question: Exchanges
  answer: We swap sizes and colours for free. Write the one you want on the packing slip and post it back.
  asked:
  - The jumper I got is too small, can I have a large instead?
  - can i exhange for another colour
- question: Shipping costs
  answer: Standard shipping is £3.95, or free on orders over £60.
  asked:
  - How much is postage?
  - what do i need to spend for free delivery
- question: How long does delivery take?
  answer: Two to four working days. Choose express before 1pm for next-day delivery.
  asked:
  - I need it by tomorrow, is that possible?
  - how fast do you ship
- question: Do you ship abroad?
  answer: We ship to the EU, Canada and the US. Any customs duties are yours to pay.
  asked:
  - can you deliver to germany
  - Will I be charged import tax?
  - international orders?
- question: Where is my order?
  answer: Follow the tracking link in your dispatch email. If nothing has moved for five days, let us know.
  asked:
  - my parcel still hasnt come
  - How can I track my package?
- question: Can I change or cancel my order?
  answer: Yes, until we've packed it. Reply to your confirmation email as soon as you can.
  asked:
  - oops i put the wrong address
  - Ordered twice by accident, please stop one
- question: Payment
  answer: We take debit and credit cards and bank transfers. We don't offer instalments or cash on delivery.
  asked:
  - What ways can I pay?
  - can i split it over 3 months
- question: Size guide
  answer: Each product page lists measurements in centimetres. Our clothes are cut generously, so go down if you're between sizes.
  asked:
  - Do your things run big or small?
  - not sure if im a M or L
- question: Care
  answer: Wash at 30 degrees and dry flat. Hand-wash wool, and never tumble dry.
  asked:
  - Can the cardigan go in the machine?
  - washing instructions
- question: My item arrived damaged or wrong
  answer: Sorry! Email us a photo within 14 days and we'll send a replacement free.
  asked:
  - there's a hole in the shirt i just got
  - I ordered trousers and you sent a skirt
- question: Will sold-out items come back?
  answer: Most do, within six weeks. Click Notify me on the product page for an alert.
  asked:
  - When are you restocking the linen jacket?
  - my size is out of stock
- question: Gift cards
  answer: Digital gift cards from £10 to £200 are sent by email and last two years.
  asked:
  - Can I buy a voucher for my sister?
  - do gift cards expire
- question: Do you gift wrap?
  answer: Yes, for £2.50, with a handwritten note. We leave prices out of the box.
  asked:
  - It's a present, can you add a message?
  - dont want her to see what it cost
- question: Discount codes
  answer: Enter your code in the basket. One per order, and not on sale items.
  asked:
  - my promo code isnt working
  - Can I use two coupons together?
- question: Where are your clothes made?
  answer: In two family workshops in northern Portugal. Both pay a living wage, and we visit yearly.
  asked:
  - Do you use sweatshops?
  - country of manufacture
- question: Materials
  answer: We use organic cotton, linen and mulesing-free merino wool. No polyester or leather.
  asked:
  - What fabrics do you use?
  - anything synthetic in your clothes?
- question: Do I need an account?
  answer: No, you can check out as a guest. An account just saves your address and order history.
  asked:
  - can i buy without registering
  - What's the point of signing up?
- question: Contact
  answer: Email hello@thimblewren.example. We answer Monday to Friday, 9 to 5, but have no phone line.
  asked:
  - How do I get in touch with someone?
  - is there a number i can call
unanswered:
- Which courier do you use for delivery?
- How much is shipping to Canada?
- Can I check the balance on my gift card?
- Do you have a student discount?
- How do I delete my account?
- What size is the model wearing?
- do you sell wholesale
- Can you shorten trousers for me?
- Is there a maternity range?
- hiya
- What's the capital of Peru?
- my printer wont connect to wifi
# What was asked before, the follow-up, and the question of its entry, if it has one.
follow_ups:
  - ["how much is shipping", "and how long does that take?", "How long does delivery take?"]
  - ["How long does delivery take?", "what does it cost", "Shipping costs"]
  - ["How long does delivery take?", "and to other countries?", "Do you ship abroad?"]
  - ["can I return a dress", "when do I get the money back", "When will I get my refund?"]
  - ["can I return a dress", "or swap it?", "Exchanges"]
  - ["Where is my order?", "can I still cancel it", "Can I change or cancel my order?"]
  - ["I placed an order on Monday", "where is it", "Where is my order?"]
  - ["what are the clothes made of", "and where?", "Where are your clothes made?"]
  - ["I bought a wool jumper", "how do I wash it", "Care"]
  - ["the blue shirt is sold out", "will it come back", "Will sold-out items come back?"]
  - ["it's a present for my sister", "can you wrap it", "Do you gift wrap?"]
  - ["Do you gift wrap?", "and embroidery?", null]
  - ["Where are your clothes made?", "can I work there", null]
  - ["do you sell gift cards", "and shoes?", null]
  - ["Do you ship abroad?", "by drone too?", null]
