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

FULL_TRIAL_TITLE = "Cycling to prevent migraine: a randomised trial"
FULL_TRIAL = {
    "background": "Migraine is a common cause of disability in young adults.",
    "objective": "We aimed to determine whether a cycling programme prevents attacks.",
    "design": "This parallel-group, assessor-blinded trial was done at six clinics in Norway.",
    "eligibility": "Adults aged 18 to 40 years with episodic migraine were eligible.",
    "randomisation": "They were randomly assigned by computer to three cycling sessions a week or to usual care.",
    "primary_outcome": "The primary outcome was the number of migraine days per month at 24 weeks.",
    "numbers_randomised": "Between May 2021 and June 2022, we randomised 121 to cycling and 119 to usual care.",
    "numbers_analysed": "The analysis included 115 in the cycling group and 112 in the control group.",
    "effect": "Days fell by 3.1 with cycling and by 1.2 with usual care (difference, 1.9; 95% CI, 1.1 to 2.7).",
    "harms": "Adverse events occurred in 9 of 115 (8%) and 8 of 112 (7%).",
    "conclusions": "These findings suggest that regular cycling is a safe and effective way to prevent migraine.",
    "registration": "Trial registration: NCT00000000.",
    "funding": "Funding: The Made-Up Foundation.",
}

REVIEW_TITLE = "Exercise to prevent migraine: a systematic review and meta-analysis"
REVIEW = (
    "Migraine is a common cause of disability, and drugs prevent it only in part. We aimed to assess whether exercise "
    "reduces the frequency of attacks. We searched MEDLINE and Embase from inception to March 2024. We included "
    "randomised trials of aerobic exercise in adults with migraine. Two reviewers assessed the risk of bias, and we "
    "pooled results in a random-effects meta-analysis. We found 14 trials with 1,208 participants. Exercise reduced "
    "migraine days (mean difference, -1.4; 95% CI, -2.1 to -0.7). The certainty of the evidence was low because of "
    "risk of bias. These findings suggest that exercise may prevent migraine, but larger trials are needed. "
    "Funding: None. Registration: PROSPERO CRD00000000000."
)

COHORT = (
    "Night work is common, but its effect on headache is unknown. We aimed to estimate the association between night "
    "work and migraine. We conducted a cohort study at 12 hospitals in Norway from 2010 to 2020. Nurses aged 20 to 50 "
    "years without migraine were eligible. The main outcome was a first diagnosis of migraine. We used Cox regression "
    "adjusted for age and sex. Among 8,412 nurses, night work was associated with migraine (hazard ratio, 1.31; "
    "95% CI, 1.10 to 1.56). These findings suggest that night work may raise the risk of migraine."
)
