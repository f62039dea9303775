# Examples and FAQ are model-written and model-labelled.
about: >-
  A general assistant in English that looks things up, calculates, helps with code and answers
  questions, with a sample FAQ about itself.

config:
  description: A general assistant that looks things up, calculates, and writes and runs Python.
  languages: [en]
  intents:
    search:
      label: looking something up
      description: Asks for facts, news or sources about the world, which have to be looked up.
    code:
      label: writing or running code
      description: Wants a program written, run, explained, corrected or improved.
    calculate:
      label: a calculation
      description: Asks for arithmetic, a percentage or a conversion of units.
    qa:
      label: a question about me, or a simple explanation
      description: Asks about the assistant itself, or for a short explanation of a common idea.
  specialists:
    search: {intents: [search]}
    calculate: {intents: [calculate]}
    code: {intents: [code]}
    qa: {intents: [qa], prompt: [knowledge], hands_to: [search]}

examples:
  search:
    - Who won the last World Cup?
    - What is the population of Indonesia?
    - Search for recent papers on battery recycling
    - Look up the height of the Eiffel Tower
    - When was the Panama Canal opened?
    - latest news about fusion energy
    - Who wrote One Hundred Years of Solitude?
    - What is the capital of Mongolia?
    - Find articles about remote work and productivity
    - Where was Marie Curie born?
    - Which country has the longest coastline?
    - Who is the CEO of Toyota?
    - What happened at the climate summit this year?
    - Find me sources on the history of tea
    - Tell me about the Ottoman Empire
    - Search the web for electric bike reviews
    - What are people saying about the new iPhone?
    - How old is the Great Wall of China?
    - Who invented the telephone?
    - What's the weather in Oslo today?
    - Is there any research on sleep and memory?
    - Which film won best picture in 2020?
    - Find open source projects for note taking
    - What language is spoken in Suriname?
    - how many people live in Tokyo
    - When is the next solar eclipse?
    - Who was Ada Lovelace?
    - Check Wikipedia for the Battle of Hastings
    - What is the deepest lake in the world?
    - What's new in the latest Python release?
    - Can you find out who designed the Sydney Opera House?
    - current price of gold
    - What year did the Berlin Wall fall?
    - Get me some information on the James Webb telescope
    - Who won the match last night?
  code:
    - Write a Python function that reverses a string
    - Give me a script to list the first 20 primes
    - 'Run this: print(sum(range(100)))'
    - Why does my for loop throw an IndexError?
    - How do I sort a dictionary by value in Python?
    - Implement binary search
    - Write a regex that matches email addresses
    - 'Can you debug this function? def add(a, b): return a - b'
    - Code a FizzBuzz
    - Show me a recursive Fibonacci function
    - Turn this loop into a list comprehension
    - Write unit tests for my parser class
    - I need a SQL query that counts orders per customer
    - What does this snippet print? x = [1, 2]; print(x * 2)
    - Write a program that checks for palindromes
    - How do I parse JSON in JavaScript?
    - Create a class for a bank account
    - Execute some Python that shuffles a list
    - 'TypeError: ''NoneType'' object is not subscriptable'
    - Refactor this method to avoid the nested ifs
    - Remove duplicates from a list in python
    - Write quicksort and try it on an example
    - Add type hints to my function
    - A bash one-liner to count lines in files
    - Simulate 1000 dice rolls in code
    - Reduce the time complexity of my sorting algorithm
    - How do I read a CSV with Python?
    - Write code to count the words in a sentence
    - My script gives a syntax error on line 3
    - Translate this Java method into Python
    - Build a simple linked list
    - 'for i in range(5): print(i * i)'
    - Generate a random password with a script
    - Program a solver for the towers of Hanoi
    - Write a function to merge two sorted arrays
  calculate:
    - What is 2 to the power of 10?
    - 12 * 34
    - times 4
    - minus 10
    - divided by 7
    - What's 15% of 80?
    - Calculate 1250 divided by 8
    - square root of 144
    - Convert 5 miles to km
    - 72 F to C
    - How many ounces in 2 kg?
    - Now multiply that by 3
    - Add 20% to that
    - Divide it by 4
    - What is 7 factorial?
    - 0.1 + 0.2
    - (18 + 6) / 4 - 1
    - How much is 19 times 21?
    - Subtract 45 from 300
    - 3 ft + 2 m in cm
    - What is 17 mod 5?
    - twenty five plus seventeen
    - 20% off 149
    - How many seconds are in 3 hours?
    - What's half of 386?
    - Work out 1.05^10
    - 100 km/h in mph
    - 30 is what percent of 120?
    - cube root of 27
    - Compute 9 squared minus 4
    - What is 3/4 of 200?
    - How many centimeters is 5 feet 11 inches?
    - Split a bill of 96 between 4 people
    - What's the average of 4, 8 and 15?
    - Turn 250 grams into pounds
    - 999 - 457
    - Can you do some maths for me?
    - How much is an 18% tip on 64 dollars?
  qa:
    - What can you do?
    - Who are you?
    - Are you a real person?
    - How do you work?
    - Which languages do you speak?
    - Do you remember our conversation?
    - Where do your answers come from?
    - Can you make mistakes?
    - Is my chat private?
    - What are your limits?
    - Are you able to open my files?
    - What kinds of sums are you able to do?
    - Which programming languages can you run?
    - Do you have access to the internet?
    - What's your name?
    - How should I phrase my questions?
    - Can you send emails for me?
    - Who can read what I type?
    - Is it safe when you run programs?
    - Tell me about yourself
    - Explain photosynthesis in simple terms
    - What does inflation mean?
    - What is the difference between weather and climate?
    - Why is the sky blue?
    - Explain gravity like I'm five
    - What is a metaphor?
    - Define opportunity cost
    - How do vaccines work, in short?
    - What is machine learning?
    - Why do we have seasons?
    - What does "ubiquitous" mean?
    - Help me understand compound interest
    - What's the difference between a virus and a bacterium?
    - Give me a simple explanation of democracy
    - How does a rainbow form?

faq:
  - id: abilities
    question: What can you do?
    also_asked:
      - What can you help me with?
      - Tell me about yourself
      - How do you work?
    answer: I look things up, do exact arithmetic and unit conversions, help with Python code and answer simple questions.
  - id: identity
    question: Who are you?
    also_asked:
      - Are you a real person?
      - What's your name?
    answer: I am an automated assistant. Ask for a person at any time, and I pass the conversation on.
  - id: sources
    question: Where do your answers come from?
    also_asked:
      - Do you have access to the internet?
    answer: When I look something up, I search the sources that this service has turned on, and I name the ones that I used.
  - id: sums
    question: What kinds of sums are you able to do?
    also_asked:
      - Can you convert units?
    answer: Arithmetic with brackets, powers, roots, factorials and percentages, and conversions of units. You can go on from a result, as in "now divide that by 4".
  - id: code
    question: Which programming languages can you run?
    also_asked:
      - Can you run code?
    answer: I can run short Python programs, if this service has a chat model and has turned that on.
  - id: sandbox
    question: Is it safe when you run programs?
    also_asked:
      - Are you able to open my files?
    answer: Programs run in a sandbox with limits on time and memory. They cannot reach files or the network, and nothing is kept between runs.
  - id: memory
    question: Do you remember our conversation?
    also_asked:
      - Can I ask follow-up questions?
    answer: I follow the recent messages of this conversation, so you can ask follow-up questions.
  - id: privacy
    question: Is my chat private?
    also_asked:
      - Who can read what I type?
    answer: The conversation is stored, and the team that runs this service can read it. Do not send passwords or card numbers.
  - id: mistakes
    question: Can you make mistakes?
    also_asked:
      - What are your limits?
      - Can I trust your answers?
    answer: Yes. Check the sources that I name for anything important. With a calculation, I show how I read it.
  - id: actions
    question: Can you send emails for me?
    also_asked:
      - Can you buy or book things for me?
    answer: No. I can only answer here in the chat.
  - id: languages
    question: Which languages do you speak?
    also_asked:
      - Do you speak French?
    answer: I am set up for English.
