"""Made-up text for the tests, as is fixtures/sentences.jsonl. No study here is real."""

TRIAL = (
    ("background", "Migraine is a common cause of disability in young adults."),
    ("background", "However, the long-term benefit of regular exercise remains unclear."),
    ("objective", "The aim of this study was to determine whether a cycling programme prevents attacks."),
    ("methods", "We randomly assigned 240 adults to a supervised intervention or to their physician's usual care."),
    ("methods", "The primary outcome was the number of migraine days per month at 24 weeks."),
    ("results", "Migraine days fell by 3.1 with cycling vs. 1.2 with usual care (95% CI, 1.1-2.7; P < 0.001)."),
    ("results", "Adverse events were reported by 8% and 7% of the participants, respectively."),
    ("conclusions", "These findings suggest that regular cycling is a safe and effective way to prevent migraine."),
)
SENTENCES = [sentence for _, sentence in TRIAL]
ABSTRACT = " ".join(SENTENCES)

NOT_ENGLISH = {
    "German": "Migräne ist eine häufige Ursache für Arbeitsausfälle. Wir untersuchten, ob Radfahren vorbeugt.",
    "French": "La migraine est une cause fréquente de handicap. Nous avons inclus 240 patients dans un essai.",
    "Spanish": "La migraña es una causa frecuente de discapacidad. Se asignaron al azar 240 adultos a dos grupos.",
    "Dutch": "Migraine is een veel voorkomende oorzaak van verzuim. Wij onderzochten of fietsen aanvallen voorkomt.",
    "Indonesian": "Migrain adalah penyebab umum disabilitas. Penelitian ini menilai pengaruh olahraga.",
    "Russian": "Мигрень является частой причиной нетрудоспособности. Мы включили 240 взрослых.",
    "Chinese": "偏头痛是年轻人致残的常见原因。我们将240名成年人随机分为两组。",
    "Japanese": "片頭痛は若年成人の障害の一般的な原因である。",
    "Arabic": "الصداع النصفي سبب شائع للإعاقة لدى الشباب البالغين.",
    "Hindi": "माइग्रेन युवा वयस्कों में विकलांगता का एक सामान्य कारण है और हमने इसका अध्ययन किया।",
}
