# Model-written, for the sample FAQ. Change it when you replace that.
- name: The price, and then a discount
  turns:
    - {say: "How much does it cost?", specialist: pricing, action: answer, cites: price, says: 8}
    - {say: "and for students?", specialist: pricing, cites: nonprofit}
- name: In French
  turns:
    - {say: "Quels sont vos tarifs ?", specialist: pricing, language: fr, cites: fr-plans}
    - {say: ok, language: fr}
