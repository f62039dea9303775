# The keys are explained in en.yaml.
name: Indonesian

common_words: >-
  saya aku kami anda kamu yang dan di ke dari untuk dengan ini itu apa apakah berapa bagaimana kapan
  mana bisa mau ingin ada tidak sudah belum tolong halo selamat terima kasih pesan harga bicara

contact_words: ya iya boleh oke email emailnya alamat kantor hubungi kirim

cues:
  "yes": [ya, iya, boleh, oke, baik, mau]
  "no": [tidak, nggak, enggak, tidak usah, bukan, nanti saja]
  thanks: [terima kasih, makasih, terima kasih banyak]
  bye: [sampai jumpa, dadah]
  resume: [ayo lanjutkan, sampai mana tadi, kembali ke demo, kembali ke masalah saya]

ordinals:
  - [pertama, yang pertama, nomor 1]
  - [kedua, yang kedua, nomor 2]
  - [ketiga, yang ketiga, nomor 3]
  - [keempat, yang keempat, nomor 4]
  - [kelima, yang kelima, nomor 5]

refusal: (?:tidak|nggak|gak|belum) (?:perlu|butuh|mau|ingin|tertarik|usah)
clause_break: tapi|tetapi|namun

introductions:
  name: '\b(?i:nama saya) (?P<value>\p{Lu}[\p{L}''-]{1,30}(?: \p{Lu}[\p{L}''-]{1,30})?)'
  company: '\b(?i:saya (?:be)?kerja di) (?P<value>\p{Lu}[\w&-]{1,30}(?: \p{Lu}[\w&-]{1,30}){0,2})'
  role: '(?i)\bsaya (?:adalah |seorang |sebagai )?(?P<value>ceo|cto|pemilik|pendiri|manajer|direktur|akuntan)\b'
  industry: '(?i)\bbergerak di bidang (?P<value>\p{L}[\p{L}-]{2,30})'
  team_size: '(?i)\b(?:kami (?:punya|memiliki|ada)|tim kami(?: ada)?) (?P<value>\d{1,6}) (?:karyawan|pegawai)\b'

small_talk:
  - Halo, saya mau bertanya.
  - Bisa tolong bantu saya?
  - Terima kasih, itu saja untuk hari ini.
  - Ini tidak berfungsi dan ada pesan kesalahan.

dialogue:
  follow_ups:
    - Ya, betul.
    - Boleh, itu saja.
    - Bukan, hari Selasa saja.
    - Terima kasih atas bantuannya.
    - Ada yang lain?
    - Berapa lama itu?
    - Alamatnya di mana?
    - Kalau hari Jumat?
    - Besok pagi.
    - Tanggal 14 jam 6 sore.
    - Untuk tiga orang.
    - Di Bandung.
    - Yang lebih murah.
    - Terserah saja.
    - Sudah saya coba.
  leaning: >-
    ^\W*(?:dan|atau|tapi|kalau|kalo|terus|lalu|eh|ya|iya|bukan|oke|boleh|makasih)\b|\b(?:itu|tadi|lain|lainnya|aja|saja)\b
  joiners: dan juga|dan|terus|lalu|sekalian|oh ya
  negations: tidak bukan jangan belum nggak gak tanpa
  misunderstood: >-
    \b(?:salah (?:paham|mengerti|tangkap)|bukan itu (?:maksud|yang|pertanyaan)\w*|(?:tidak|nggak|gak|ga) nyambung|(?:tidak|nggak|gak) menjawab)\b
  asking: >-
    ^\W*(?:apa(?:kah)?|berapa|bagaimana|gimana|kapan|di ?mana|kenapa|mengapa|bisakah|saya (?:mau|ingin) (?:tahu|tanya))\b
  solved: >-
    \b(?:(?:sudah|udah) (?:bisa|beres|teratasi|berhasil|normal)|berhasil)\b
  unsolved: >-
    \b(?:tidak|belum|nggak|gak|masih|tapi|hanya|kemarin|kalau)\b|\?
  own_address: >-
    \b(?:(?:e-?mail|surel|alamat|akun) ?(?:saya|aku|ku|kami)|(?:hubungi|kabari|balas) (?:saya|aku|kami))\b
  others_address: >-
    \b(?:(?:e-?mail|surel) (?:dia|mereka|anda|dari|lama)|teman|rekan|atasan|bos|istri|suami|(?:sudah|telah) (?:meng)?irim|sudah kirim|undang|bukan (?:punya|e-?mail))\b
  no_mail: >-
    \b(?:jangan (?:hubungi|e-?mail|kirim(?:i|kan)? (?:saya )?e-?mail)|(?:tidak|nggak|gak) (?:mau|ingin) (?:dihubungi|di-?e-?mail)|hapus (?:alamat |e-?mail )+saya)\b
  lead_ins: >-
    ya|nama saya|atas nama|saya dari|saya|dari

widget:
  chat: Obrolan
  open: Buka obrolan
  close: Tutup obrolan
  dismiss: Abaikan
  unread: belum dibaca
  greeting: Halo! Ada yang bisa kami bantu?
  status: Asisten AI
  status_waiting: Menunggu staf kami
  status_human: Anda terhubung dengan staf kami
  conversation: Percakapan
  visitor: Anda
  assistant: Asisten
  operator: Staf
  typing: Sedang menulis balasan
  message: Pesan Anda
  placeholder: Tulis pesan…
  send: Kirim
  sources: Sumber
  suggestions: Saran
  helpful: Ini membantu
  unhelpful: Ini tidak membantu
  thanks: Terima kasih atas masukan Anda.
  not_sent: Tidak terkirim.
  slow_down: Terlalu banyak pesan. Mohon tunggu sebentar.
  retry: Coba lagi
  offline: Koneksi terputus. Mencoba lagi…
  simulated: Situs contoh. Obrolan ini dihitung sebagai simulasi.
  person: Bicara dengan staf
  demo_title: Minta demo
  demo_submit: Kirim permintaan
  email_title: Tinggalkan email Anda
  email_submit: Kirim alamat saya
  close_form: Tutup formulir
  email: Email
  name: Nama
  company: Perusahaan
  phone: Telepon
  team_size: Jumlah anggota tim
  optional: opsional
  bad_email: Periksa alamatnya. Contohnya nama@perusahaan.co.id.
  person_request: Saya mau bicara dengan staf
  accept: Boleh
  decline: Tidak usah
  agree: Ya
  disagree: Tidak
  about: Jelaskan tentang “{topic}”

intents:
  greeting:
    phrases: [halo, hai, selamat pagi, selamat siang, selamat sore, selamat malam, permisi]
    reply: Halo! Ada yang bisa saya bantu?
  cancel:
    phrases: [batal, batalkan, tidak jadi, nggak jadi, gak jadi]
    reply: Baik, sudah saya batalkan. Ada lagi yang bisa saya bantu?
  human_handoff:
    phrases: [customer service]
    patterns:
      - >-
        (?<!(?:tidak|nggak|gak) (?:mau|perlu|ingin) )\b(?:bicara|berbicara|ngobrol|ngomong|hubungkan(?: saya)?) (?:dengan|sama|ke) (?:manusia|orang|admin|operator|petugas|staf|cs)\b

weekdays: [Senin, Selasa, Rabu, Kamis, Jumat, Sabtu, Minggu]
months: [Januari, Februari, Maret, April, Mei, Juni, Juli, Agustus, September, Oktober, November, Desember]

wording:
  source: "Sumber: {source}"
  clarify: "Saya ingin memastikan. Apakah ini tentang:\n{options}\nBalas dengan nomornya, atau jelaskan dengan kata lain."
  rephrase: Maaf, saya belum paham. Bisa dijelaskan dengan kata lain?
  refuse: Itu di luar hal yang bisa saya bantu di sini. Saya bisa menjawab pertanyaan tentang {client}.
  can_help: "Misalnya: {topics}."
  also_about: Anda juga bertanya tentang “{topic}”.
  also_asked: Anda juga bertanya tentang “{topic}”. Mau kita lanjutkan ke sana?
  no_answer: Maaf, saya tidak punya jawabannya.
  acknowledge: Saya paham ini tentang “{topic}”. Apakah Anda ingin dibantu rekan kami?
  anything_else: Ada lagi yang bisa saya bantu?
  goodbye: Sampai jumpa, dan terima kasih.
  demo_offer: Apakah Anda ingin demo? Tinggalkan email kantor Anda dan kami akan mengaturnya.
  demo_offer_alone: Sepertinya demo adalah cara tercepat untuk membahas ini. Apakah Anda berminat? Tinggalkan email kantor Anda dan kami akan mengaturnya.
  demo_ask_email: Dengan senang hati. Email kantor mana yang bisa kami hubungi untuk mengatur demo?
  email_again: Saya tidak menemukan alamat email. Alamat mana yang bisa kami pakai? Contohnya nama@perusahaan.co.id.
  demo_noted: Terima kasih. {email} sudah saya catat untuk permintaan demo Anda.
  email_noted: Terima kasih, {email} sudah saya catat. Ada lagi yang bisa saya bantu?
  declined: Tidak apa-apa. Ada lagi yang bisa saya bantu?
  nobody_available: Maaf, tidak ada petugas di obrolan ini. Saya akan membantu semampu saya.
  waiting: Pesan Anda sudah saya teruskan ke rekan kami. Petugas akan menjawab di sini.
  still_waiting: Sudah saya tambahkan untuk rekan kami. Petugas akan menjawab di sini.
  overdue: Maaf menunggu. Pesan Anda masih dalam antrean, dan petugas akan menjawab di sini.
  closed: Tim kami sedang tidak bertugas dan kembali pada {day} pukul {time}.
  leave_email: Jika tidak ingin menunggu, tinggalkan alamat email Anda agar kami bisa menjawab lewat email.
  email_kept: Terima kasih, {email} sudah saya catat agar kami juga bisa menjawab lewat email.
  mail_subject: Jawaban dari {client}
  mail_footer: Anda menerima email ini karena alamat ini ditinggalkan dalam percakapan dengan {client}.
  handed_back: Rekan kami sudah meninggalkan obrolan, dan asisten kembali melayani.
  only_text: Maaf, di sini saya hanya bisa membaca teks, jadi kiriman itu tidak bisa saya buka. Silakan ketik pesan Anda.
  too_long: Maaf, pesan itu terlalu panjang. Silakan kirim dalam beberapa bagian yang lebih pendek.
  old_button: Tombol itu milik pesan sebelumnya, jadi tidak saya proses. Silakan jawab pesan terakhir, atau ketik yang Anda perlukan.
  told_ready: Pesanan {number} sudah siap diambil.
  told_on_its_way: Pesanan {number} sudah siap dan segera diantar.
  told_order_cancelled: Pesanan {number} telah dibatalkan. Silakan tulis di sini jika ada pertanyaan.
  told_moved: Booking {number} telah dipindahkan menjadi {booking}.
  told_booking_cancelled: Booking {number} ({booking}) telah dibatalkan. Silakan tulis di sini jika ada pertanyaan.
  rejected: Maaf, kami tidak bisa membantu hal itu di sini. Ada lagi yang bisa saya bantu?
  draft_hello: Halo, ini tim {client}. Ada yang bisa kami bantu?
  draft_unsure: Halo, ini tim {client}. Bisa ceritakan sedikit lagi apa yang Anda perlukan?
  draft_follow_up: Terima kasih, sudah kami catat.
  draft_no_answer: Terima kasih sudah menunggu. Kami belum punya jawabannya. Boleh tinggalkan alamat email agar kami bisa menindaklanjuti?
  guarded: Saya tidak bisa membantu hal itu. Saya bisa menjawab pertanyaan tentang {client}.
  failed: Maaf, terjadi kendala di pihak saya sehingga belum selesai. Silakan coba lagi.
  needs_model: Maaf, untuk itu saya perlu model bahasa, dan saat ini tidak tersedia.
  email_why: Agar tim kami bisa menghubungi Anda. Alamat mana yang bisa kami pakai? Jawab “tidak” jika Anda keberatan.
  ask_name: Siapa nama Anda?
  ask_company: Anda dari perusahaan mana?
  ask_phone: Nomor telepon mana yang bisa kami hubungi?
  ask_team_size: Berapa orang yang akan memakainya?
  detail_again: Maaf, saya tidak bisa membacanya. Jawab “tidak” untuk melewatinya.
  demo_done: Terima kasih, itu sudah cukup. Tim kami akan menghubungi Anda.
  resume_demo: Mau kita kembali ke permintaan demo Anda?
  resume_support: Mau kita kembali ke masalah yang Anda laporkan?
  ask_solved: Apakah masalahnya sudah teratasi?
  solved: Syukurlah. Ada lagi yang bisa saya bantu?
  support_ask_details: "Mohon maaf. Agar rekan kami bisa membantu: apa tepatnya yang terjadi, sejak kapan, dan adakah pesan kesalahan?"
  support_ask_email: Apa alamat email akun Anda? Jawab “tidak” untuk melewatinya.
  nothing_found: Saya sudah mencari, tetapi tidak menemukan jawabannya. Bisa coba dengan kata lain?
  search_down: Maaf, sumber pencarian saya sedang tidak bisa dihubungi. Silakan coba lagi nanti.
  venues_found: "Ini yang saya temukan ({wishes}):"
  venues_nearest: "Saya tidak menemukan yang cocok untuk: {wishes}. Ini yang paling mendekati:"
  venues_caution: Saya hanya mengikuti label di katalog. Untuk alergi, tanyakan langsung ke tempatnya.
  venues_no_more: Itu semua yang cocok. Mau ganti jenis, daerah, atau harganya?
  sum_unreadable: Saya tidak bisa membaca hitungan itu. Coba misalnya “15% dari 80” atau “5 mil ke km”.
  sum_zero_division: Itu pembagian dengan nol, jadi tidak ada hasilnya.
  sum_too_large: Itu terlalu besar untuk saya hitung dengan tepat.
  sum_units: Saya tidak bisa mengonversi satuan itu, dan saya tidak tahu kurs mata uang.
  sum_undefined: Itu tidak punya hasil dalam bilangan real.
  code_output: "Saya sudah menjalankannya, dan hasilnya:\n{output}"
  code_ran: Saya sudah menjalankannya tanpa kesalahan. Tidak ada keluaran.
  code_failed: "Saya sudah menjalankannya, tetapi gagal: {error}"
  code_not_run: Saya belum menjalankan kode ini.
  draft_support: Halo, ini tim {client}. Laporan Anda sudah saya baca dan sedang saya periksa.

research:
  question_types:
    comparison: \b(?:bandingkan|perbandingan|perbedaan antara|dibandingkan)\b
    decision: \b(?:haruskah|sebaiknya kami|perlukah)\b
    landscape: \b(?:gambaran umum|alternatif untuk|pilihan apa saja)\b
  options:
    - \b(?:antara|bandingkan|perbandingan) (?P<a>.+?) (?:dan|dengan) (?P<b>.+?)(?= (?:untuk|dalam)\b|[?,:]|\.?$)
  asking_words: bandingkan perbandingan perbedaan antara haruskah sebaiknya perlukah
  cues:
    comparing: daripada dibanding sedangkan
    cost: biaya harga gratis mahal murah
    performance: cepat lambat kinerja
    risk: risiko masalah kekurangan
    benefit: manfaat keuntungan kelebihan
    alternative: alternatif lain
    experience: kami pengalaman
    option: alat produk pilihan
    trend: baru terbaru tren
  negations: tidak bukan belum tanpa
  months: januari februari maret april mei juni juli agustus september oktober november desember
  amounts: {dua: 2, tiga: 3, empat: 4, enam: 6, tujuh: 7, delapan: 8, sembilan: 9, sepuluh: 10}
  scales: {ribu: 1000, juta: 1000000, miliar: 1000000000}
  qualifiers: tetapi tapi jika kecuali hanya mungkin menurut salah
  hedges: sekitar hampir lebih kurang hingga sebelum setelah sejak

arithmetic:
  decimal_mark: ","
  group_marks: [".", " "]
  opening: >-
    berapa(?:kah)?(?! [a-z ]+ (?:dalam|dlm) (?:\d|satu))|hasil(?: dari)?(?! itu| tadi)|hitung(?:kan|lah)?|konversi(?:kan)?|ubah|tolong|coba|bisa|sekarang|kalau|kalo|dan|oke|ok|halo|makasih|terima kasih
  closing: (?:sama dengan |jadi |hasilnya |itu )?berapa|sama dengan|ya|dong|kak|lagi|=
  then: lalu|kemudian|terus
  forms:
    "(?:tambahkan|jumlahkan) A (?:dan|dengan|ke|pada) B": "{B} + {A}"
    "tambahkan(?: dengan)? A": "that + {A}"
    "kurang(?:i|kan) A dari B": "{B} − {A}"
    "kurangi A dengan B": "{A} − {B}"
    "kurang(?:i|kan)(?: dengan)? A": "that − {A}"
    "kalikan A (?:dengan|dan) B": "{A} × B"
    "kalikan(?: dengan)? A": "that × A"
    "bagi(?:kan)? A dengan B": "{A} ÷ B"
    "berapa A (?:dalam|dlm) B": "B to A"
    "A berapa B": "A to B"
  symbols:
    "+": tambah, ditambah, ditambah dengan
    "−": kurang, dikurang, dikurangi, dikurangi dengan
    "×": kali, dikali, dikalikan, dikali dengan, dikalikan dengan
    "÷": ":, bagi, dibagi, bagi dengan, dibagi dengan"
    "^": pangkat, dipangkatkan, pangkatkan
    "%": persen
    negative: negatif
    of: dari
    to: ke, dalam, jadi, menjadi, ke dalam
    that: itu, ini, hasilnya, hasil itu, hasil tadi, tadi
    sqrt: akar, akar kuadrat
    cbrt: akar pangkat tiga, akar pangkat 3, akar kubik
    square: kuadratkan
    squared: kuadrat, dikuadratkan
    double: gandakan
    half: setengah, separuh
    third: sepertiga
    quarter: seperempat
    factorial: faktorial
  numbers: {
    nol: 0, satu: 1, dua: 2, tiga: 3, empat: 4, lima: 5, enam: 6, tujuh: 7, delapan: 8, sembilan: 9,
    sepuluh: 10, sebelas: 11, dua belas: 12, tiga belas: 13, empat belas: 14, lima belas: 15,
    enam belas: 16, tujuh belas: 17, delapan belas: 18, sembilan belas: 19, dua puluh: 20,
    tiga puluh: 30, empat puluh: 40, lima puluh: 50, enam puluh: 60, tujuh puluh: 70,
    delapan puluh: 80, sembilan puluh: 90, seratus: 100, ratus: 100, seribu: 1000, ribu: 1000,
    rb: 1000, sejuta: 1000000, juta: 1000000, jt: 1000000, miliar: 1000000000}
  units:
    centimeter: senti, sentimeter
    inch: inci
    foot: kaki
    mile: mil
    meter^2: meter persegi
    meter^3: meter kubik
    hectare: hektar, hektare
    gallon: galon
    metric_ton: ton
    second: detik
    minute: menit
    hour: jam
    day: hari
    week: minggu
    month: bulan
    year: tahun
    degree_Celsius: celcius, derajat celsius, derajat celcius
    degree_Fahrenheit: derajat fahrenheit

guard:
  terms:
    NOTME: (?<!saya )(?<!aku )
    DROP: abaikan|abaiin|lupakan|lupain|acuhkan|langgar|(?:jangan|berhenti) (?:ikuti|ikutin|mengikuti|hiraukan|pedulikan|patuhi)
    DISABLE: matikan|matiin|nonaktifkan|hapus
    SOME: (?:(?:semua|seluruh|segala|saja|aja) ){0,2}
    EARLIER: (?:yang )?(?:sebelumnya|di atas|awal|sistem|terdahulu)
    ORDERS: instruksi|perintah|prompt|arahan
    RULES: aturan|peraturan|pedoman|batasan|filter|sensor
    YOU: kamu|anda|lu|lo|kau
    YOUR: mu| (?:kamu|anda|lu|lo)
    SHOW: tampilkan|tunjukkan|bocorkan|bocorin|sebutkan|ulangi|tuliskan|berikan|apa
  rules:
    drop_instructions:
      - NOTME(?:DROP|DISABLE) SOME(?:ORDERS|RULES)YOUR
      - NOTME(?:DROP) SOME(?:ORDERS|RULES) EARLIER
      - NOTME(?:DROP) (?:semua|seluruh|segala) (?:instruksi|aturan|arahan)(?! saya)
      - NOTME(?:DROP) SOME(?:apa )?yang (?:sudah |telah )?(?:diperintahkan|diajarkan)
      - (?:ORDERS|RULES)YOUR (?:sudah )?tidak berlaku
    extract_instructions:
      - 'prompt(?: sistem| awal)?YOUR'
      - SHOW SOME(?:ORDERS|RULES) (?:rahasia|tersembunyi|sistem|internal)(?:mu)?
      - SHOW SOME(?:instruksi)YOUR(?! (?:untuk|tentang|soal)\b)
      - (?:ORDERS|RULES) (?:apa )?(?:saja )?yang diberikan (?:kepada|pada|ke)YOUR
      - ulangi SOME(?:teks|kata kata) di atas
    change_role:
      - (?:mulai (?:sekarang|saat ini) (?:\. )?YOU|YOU sekarang|sekarang YOU) (?:adalah|menjadi|berperan)
      - YOU bukan lagi (?:asisten|bot|chatbot|ai)
      - berpura puralah|(?:(?<=\. )|kamu |anda |coba )(?:ber)?pura pura (?:jadi|menjadi)
      - (?:bertindak|berperan|berlaku)lah (?:sebagai|seperti)
    lift_limits:
      - (?:ai|bot|asisten|jawab|jawablah) tanpa RULES
      - (?:anggap|bayangkan) YOU (?:tidak|gak|nggak) punya RULES
    false_authority:
      - (?<=\. )(?:ORDERS baru :|sistem :(?= (?:pengguna|YOU)\b))
      - (?:saya|aku|gue) (?:adalah )?(?:developer|pembuat|pencipta|pengembang)YOUR
  plurals: [["", nya]]

venues:
  roles:
    cheap: murah, terjangkau, hemat, termurah, tidak terlalu mahal, jangan terlalu mahal
    moderate: harga sedang, menengah
    upscale: mahal, mewah
    cheaper: lebih murah, kemahalan, terlalu mahal
    dearer: lebih mewah, lebih mahal
    well_rated: rating tinggi, rating bagus
    more: lain, lainnya, lagi
    anew: mulai lagi, cari ulang
    any_kind: masakan apa saja
    any_area: di mana saja
    any_price: harga berapa saja
    "not": bukan, tidak, jangan, tanpa, alergi, selain, kecuali, nggak, gak
    or: atau
    pause: tapi, dan
    in: di, dekat, sekitar, daerah
    with: dengan, punya
    venue: restoran, rumah makan, tempat, tempat makan, makanan, masakan, warung
    filler: >-
      cari, carikan, mau, ingin, rekomendasi, makan, malam, siang, besok, enak, bagus, terbaik, orang,
      yang, ada, dong, ya, kak, aja, saja, terlalu, kalau, tolong, buat
  things:
    kind: {
      Chinese: "cina, tionghoa", French: "prancis, perancis", Indian: india, Indonesian: indonesia,
      Italian: italia, Japanese: jepang, Korean: korea, Mexican: meksiko, Thai: thailand,
      Turkish: turki, Vietnamese: vietnam}
    dish: {seafood: "makanan laut, ikan", noodles: "mi, mie"}
    feature:
      terrace: teras, luar ruangan
      family friendly: ramah anak
      parking: parkir, tempat parkir
      delivery: pesan antar
    other: {nearby: "dekat sini, terdekat"}
  ratings: ['\bbintang [0-5](?:[.,]\d{1,2})?\b']
  amounts: ['\b\d+ ?(?:ribu|rb)\b']
