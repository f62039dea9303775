# Model-written, for the sample catalog. Change it when you replace that.
- name: A mistyped product gets its price
  turns:
    - {say: "ayam gorng berapa?", specialist: information, says: Rp 25.000}
- name: Something similar is offered
  turns:
    - {say: "ada jus alpukat?", specialist: information, says: [tidak ada, Jus Jeruk]}
- name: Hours and location
  turns:
    - {say: "What are your opening hours?", intent: general_question, says: "08:00–22:00"}
    - {say: "Where are you located?", says: Bandung}
