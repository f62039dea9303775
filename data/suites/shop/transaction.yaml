# Model-written, for the sample catalog. An evaluation places no order.
- name: From a question to an order, with a change of mind
  turns:
    - {say: "ada nasi goreng?", specialist: information}
    - {say: mau pesan 2, specialist: transaction, says: Rp 44.000}
    - {say: eh 3 aja, says: Rp 66.000}
    - {say: ambil sendiri, never_says: alamat}
    - {say: Budi, says: [3 × Nasi Goreng, Budi], never_says: dikonfirmasi}
    - {say: ya, says: dikonfirmasi}
