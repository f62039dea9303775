# Model-written and model-labelled. The business and its facts are made up.
entries:
- question: How do I open an account?
  answer: Download the Fernwick app, enter your details and take a photo of your passport or driving licence, plus a selfie. Most applications are approved in ten minutes.
  asked:
  - I'd like to become a customer
  - what id do i need to sign up
- question: Who can have an account?
  answer: Anyone aged 18 or over who lives in the UK. You don't need British citizenship or a minimum income.
  asked:
  - My son is 16, can he join?
  - am i eligible if im not a uk citizen
- question: Is there a monthly fee?
  answer: The Everyday account is free. Fernwick Plus costs £7 a month and adds travel insurance and 1% cashback on groceries.
  asked:
  - How much does the account cost?
  - what do you get with plus
  - is it free
- question: Can I open a joint account?
  answer: Yes, once you both have a personal account. Tap Add account, then Joint, and invite the other person. You each get a card.
  asked:
  - My girlfriend and I want to share an account for bills
  - joint acount
- question: Do you offer business accounts?
  answer: Not at present. Our accounts are for personal use only, so sole traders and limited companies need to bank elsewhere.
  asked:
  - Can I open an account for my company?
  - im a freelancer, can clients pay into my account
- question: How do I switch from another bank?
  answer: Tap Switch to us and pick a date. We move your balance, salary and regular payments within seven working days, and close the old account.
  asked:
  - I want to move everything over from my current bank
  - how long does switching take
- question: How do I close my account?
  answer: Move your money out, repay anything you owe and choose Close account in Settings. Closing is free and takes two working days.
  asked:
  - I want to leave Fernwick
  - delete my account pls
- question: When will my card arrive?
  answer: Cards are posted first class and take three to five working days. If yours hasn't come after ten, we'll send another free.
  asked:
  - signed up last week and still nothing in the post
  - How long does card delivery take?
- question: How do I activate my card?
  answer: Open the Card tab, tap Activate and enter the last four digits. Make your first purchase with chip and PIN to switch on contactless.
  asked:
  - New card just came, how do I start using it?
  - card activaton
- question: My card is lost or stolen
  answer: Freeze it straight away in the Card tab, then order a replacement for £5. If it turns up before you order, simply unfreeze it.
  asked:
  - someone nicked my wallet
  - How do I block my card?
  - I found my card again, can I unfreeze it?
- question: I've forgotten my PIN
  answer: Tap Show PIN in the Card tab. If three wrong tries have locked it, choose PIN services at any cash machine to unlock it.
  asked:
  - where can i see my pin
  - Typed the wrong code three times at the till
- question: Why was my card declined?
  answer: The usual reasons are too little money, a frozen card or a mistyped expiry date. Tap the failed payment in your feed for the exact reason.
  asked:
  - My card didn't work in the supermarket
  - payment keeps getting refused
- question: What happens when my card expires?
  answer: We automatically post a new one four weeks before the expiry date. Its number will be different, so update any shops that have it saved.
  asked:
  - My card runs out next month
  - Do I have to ask for a renewal card?
- question: Can I pay with my phone?
  answer: Yes. Tap Add to wallet in the Card tab to use your card on a phone or smartwatch, even before the plastic one arrives.
  asked:
  - do you support mobile wallets
  - Can I tap to pay with my watch?
- question: What is a virtual card?
  answer: It's a separate card number for online shopping that exists only in the app. You can hold five and delete them whenever you like.
  asked:
  - I don't want to give a website my real card number
  - how many virtual cards can i have
- question: How much cash can I withdraw?
  answer: Up to £400 a day from any cash machine. We don't charge in the UK, though some machine owners do.
  asked:
  - atm limit
  - Can I take out £600 in one go?
- question: Can I pay in cash?
  answer: Yes, at any post office counter with your card. Each deposit costs £1, and you can pay in up to £1,000 a month.
  asked:
  - I've got some banknotes to put in my account
  - cash deposit fee?
- question: Can I pay in a cheque?
  answer: Photograph cheques of up to £750 in the app and post larger ones to us. The money clears in three working days.
  asked:
  - My aunt sent me a cheque, what do I do with it?
  - how long for a check to clear
- question: Can I use my card abroad?
  answer: Yes, and there's no need to tell us. Purchases carry no foreign exchange fee. Overseas withdrawals are free up to £200 a month, then cost 2%.
  asked:
  - Off to Spain on Friday, should I let you know?
  - foreign transaction fees
  - What do you charge at ATMs overseas?
- question: How do I make a bank transfer?
  answer: Tap Pay and enter the recipient's name, sort code and account number. UK transfers are free and normally arrive in seconds, even at weekends.
  asked:
  - how do i send money to a friend
  - Will a transfer go through on Sunday?
- question: Is there a limit on transfers?
  answer: You can send £10,000 a day. For something bigger, such as a house purchase, request a temporary increase one working day ahead.
  asked:
  - I need to pay 25k to my solicitor
  - max i can send per day
- question: How do I send money abroad?
  answer: Tap Pay, then International, and enter the recipient's IBAN. We charge 0.5%, and the money arrives within three working days.
  asked:
  - What does an international transfer cost?
  - need to wire euros to my mum in portugal
- question: Where are my account details?
  answer: Tap your name on the home screen to see and share your sort code, account number, IBAN and BIC.
  asked:
  - whats my iban
  - My employer needs my bank details
- question: I sent money to the wrong person
  answer: Transfers can't be cancelled once sent. Tap the payment and choose Sent by mistake. We'll ask the other bank to return it, which can take 20 working days.
  asked:
  - typed the wrong account number, help
  - Can I undo a transfer?
- question: How do I set up a standing order?
  answer: Start a transfer and turn on Repeat, choosing weekly or monthly. You can edit or stop it under Scheduled until the evening before.
  asked:
  - I want my rent to go out automatically each month
  - recurring transfer
- question: How do I cancel a direct debit?
  answer: Find it under Scheduled and tap Cancel at least one working day before it's due. Tell the company too, as your contract with them continues.
  asked:
  - Stop my gym from collecting money every month
  - cancel dd
- question: Why is a payment pending?
  answer: The merchant has reserved the money but not collected it yet. Hotels and petrol stations often do this. Uncollected holds are released after seven days.
  asked:
  - What does pending mean?
  - the hotel put a hold on my money, when do i get it back
- question: I don't recognise a transaction
  answer: Freeze your card, tap the transaction and choose Report fraud. We normally refund unauthorised payments by the end of the next working day.
  asked:
  - There's a charge here that I never made
  - i think my card was cloned
- question: How do I dispute a purchase?
  answer: If goods are faulty or never arrive, contact the seller first. If that fails, tap Dispute on the payment within 120 days and upload your evidence.
  asked:
  - The shop never delivered and won't refund me
  - how to do a chargeback
- question: How do I know a call or text is really from you?
  answer: We never ask for your passcode or tell you to move money. During a genuine call, the app shows a green banner. If it doesn't, hang up.
  asked:
  - Someone rang telling me to move my savings to a safe account
  - is this sms a scam
- question: I can't log in
  answer: Tap Forgot passcode and we'll email you a link, valid for 15 minutes. You'll record a short video so we know it's you.
  asked:
  - reset password
  - I'm locked out of the app
- question: I have a new phone
  answer: Install the app and sign in with your email address. After a selfie check, your old device is logged out automatically.
  asked:
  - How do I move the app to another device?
  - upgraded my mobile, what now
- question: How do I update my personal details?
  answer: Edit your address, email or phone number under Profile. To change your name, upload a marriage certificate or deed poll.
  asked:
  - I've moved house
  - got married and need to change my surname
- question: Where can I get a statement?
  answer: Go to Account, then Documents, to download PDF or CSV statements for the past seven years. Stamped paper copies cost £3.
  asked:
  - My landlord wants three months of bank statements
  - export transactions to a spreadsheet
- question: Do you offer an overdraft?
  answer: Yes, up to £2,000 at 29% a year, subject to a credit check. Seeing whether you qualify won't affect your credit score.
  asked:
  - Can I go below zero until payday?
  - overdraft interest rate
- question: Can I get a personal loan?
  answer: Customers of six months or more can borrow £1,000 to £15,000 over one to five years. There's no penalty for repaying early.
  asked:
  - I need to borrow 8000 for a car
  - Is there a charge for paying my loan off early?
- question: What interest do you pay on savings?
  answer: Savings pots earn a variable 3.2% a year, paid on the first of each month. You can withdraw at any time without notice.
  asked:
  - whats your savings rate
  - When does the interest land in my pot?
- question: Is my money protected?
  answer: Yes. We are a licensed bank, and the national deposit guarantee scheme covers eligible balances up to £85,000 per person.
  asked:
  - What if you go bust?
  - are deposits insured
- question: How do I contact you?
  answer: Chat with our team in the app around the clock, or ring the number on your card from 8am to 8pm. We have no branches.
  asked:
  - i want to talk to a human
  - Is there a branch I can visit?
  - What hours are the phone lines open?
- question: How do I make a complaint?
  answer: Choose Complaint in the Help tab. We'll reply within 15 working days, and you can go to the ombudsman if you disagree with our decision.
  asked:
  - Your service has been awful and I want to take it further
  - where do i complain
unanswered:
- Can I choose the colour of my card?
- How do I remove someone from a joint account?
- What is the interest rate on a personal loan?
- Do I pay tax on savings interest?
- Is there a bonus for switching from another bank?
- Can I reopen an account I closed?
- What is the contactless limit on my card?
- Can I order a cheque book?
- Does the Plus travel insurance cover skiing?
- Is there a fee for receiving money from abroad?
- Can my new card be delivered to a hotel abroad?
- What happens if a direct debit bounces?
- do you do mortgages
- Can I buy bitcoin or shares?
- My father has died, who deals with his money?
- how do i register a power of attorney
- Does the app have a dark mode?
- Can I block gambling sites?
- Who owns Fernwick?
- Are you hiring?
- good morning!
- Will it rain tomorrow?
- tell me a joke
- Who won the football last night?
# What was asked before, the follow-up, and the question of its entry, if it has one.
follow_ups:
  - ["How do I open an account?", "can my wife and I share one", "Can I open a joint account?"]
  - ["How do I open an account?", "does it cost anything", "Is there a monthly fee?"]
  - ["How do I open an account?", "and for my company?", "Do you offer business accounts?"]
  - ["Can I open a joint account?", "how do we close it", "How do I close my account?"]
  - ["When will my card arrive?", "how do I activate it", "How do I activate my card?"]
  - ["How do I activate my card?", "what if it expires", "What happens when my card expires?"]
  - ["When will my card arrive?", "can I use it abroad?", "Can I use my card abroad?"]
  - ["I ordered a new card", "when will it arrive", "When will my card arrive?"]
  - ["Can I use my card abroad?", "what if I lose it", "My card is lost or stolen"]
  - ["Can I pay in cash?", "and a cheque?", "Can I pay in a cheque?"]
  - ["How do I make a bank transfer?", "is there a limit", "Is there a limit on transfers?"]
  - ["How do I make a bank transfer?", "and abroad?", "How do I send money abroad?"]
  - ["How do I make a bank transfer?", "can it repeat every month", "How do I set up a standing order?"]
  - ["I see a payment on my account", "why is it pending", "Why is a payment pending?"]
  - ["I have a direct debit for my gym", "how do I cancel it", "How do I cancel a direct debit?"]
  - ["I want to take out cash", "how much can I get", "How much cash can I withdraw?"]
  - ["Do you offer an overdraft?", "what about a loan", "Can I get a personal loan?"]
  - ["I'd like to move my savings to you", "are they protected?", "Is my money protected?"]
  - ["Do you offer an overdraft?", "what about mortgages", null]
  - ["Can I pay in a cheque?", "and gold coins?", null]
  - ["What is a virtual card?", "can I choose its colour", null]
  - ["Can I get a personal loan?", "and car insurance?", null]
  - ["How do I contact you?", "in Polish too?", null]
  - ["What interest do you pay on savings?", "and on crypto", null]
  - ["Where can I get a statement?", "who designed it", null]
