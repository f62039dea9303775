# The keys are explained in en.yaml.
negation: tidak|nggak|gak|belum|bukan|jangan|tanpa
turns: tapi|tetapi|namun|karena
alternatives: atau
courtesy: halo terima kasih ya oke selamat pagi siang sore malam
