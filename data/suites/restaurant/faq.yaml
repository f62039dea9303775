# Model-written, for the sample FAQ. Change it when you replace that.
- name: Cancelling
  turns:
    - {say: "What is your cancellation policy?", specialist: faq, cites: cancelling}
