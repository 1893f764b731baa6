"""A made-up report of a trial that never took place, with the marks that real papers have."""

TITLE = "Evening tea for night cramps in marathon runners: a randomised trial"
ABSTRACT = (
    "Cramps at night trouble many distance runners. We asked whether an evening cup of rooibos makes them rarer. "
    "Runners were given the tea or hot water for twelve weeks, and kept a diary. Those who drank tea had fewer "
    "cramps and slept longer, with no harm seen. The zebrafinch cohort will test this in older people."
)
SECTIONS = {
    "Introduction": (
        "Nocturnal leg cramps (NLC) are painful contractions that wake about one third of marathon runners [1,2]. "
        "They shorten sleep and delay recovery from training [3]. Quinine reduces NLC, but its side effects rule it "
        "out for healthy people (Okafor and Lind, 2011). Stretching and magnesium have not helped in trials [4–6].",
        "Rooibos tea is rich in flavonoids, which relax muscle in the laboratory [7]. However, no trial has tested "
        "rooibos tea for night cramps in runners. The aim of this study was to determine whether evening rooibos tea "
        "reduces NLC in marathon runners.",
    ),
    "Methods": (
        "Runners were recruited from 14 athletics clubs between March 2019 and June 2020. They had to be aged 18 to 65 "
        "years and to have at least two cramps a week. All gave written informed consent, and the ethics committee of "
        "each region approved the protocol.",
        "We randomly assigned 240 marathon runners to 300 mL of rooibos tea or hot water each evening for 12 weeks "
        "(Figure 1). The allocation list was made by computer and kept by a pharmacist. Each runner kept a diary of "
        "cramps and wore a watch that recorded sleep. The primary outcome was the number of NLC per week at 12 weeks. "
        "Secondary outcomes were the duration of sleep, pain and adverse events.",
        "Counts were compared by negative binomial regression, adjusted for age and weekly distance. A P value below "
        "0.05 was considered statistically significant. Analyses were done in Stata by intention to treat.",
    ),
    "Results": (
        "Of the 240 runners, 228 (95%) completed the trial. Their baseline characteristics are shown in Table 1. The "
        "median weekly distance was 62 [48–75] km in both groups.",
        "At 12 weeks, runners in the tea group had fewer NLC per week than those in the water group (1.4 vs. 2.9; rate "
        "ratio 0.48, 95% CI 0.39 to 0.60; P < 0.001; Figure 2). This difference was already present at 4 weeks. "
        "As shown in Table 2, sleep was 21 minutes longer in the tea group than in the water group (P = 0.003). "
        "Pain scores did not differ between the groups (P = 0.41). No serious adverse events occurred in either group.",
    ),
    "Discussion": (
        "In this randomised trial, evening rooibos tea halved the number of night cramps in marathon runners. Varga et "
        "al. [8] found a smaller effect of green tea in cyclists. The flavonoids of rooibos may act on calcium "
        "channels, as they do in isolated fibres [7,9].",
        "Our study has limitations. Runners could taste which drink they had, and the diaries were their own. Most "
        "were men, and all trained in a mild climate.",
    ),
    "Conclusions": (
        "Evening rooibos tea is a safe and cheap way to reduce night cramps and lengthen sleep in marathon runners. "
        "Larger trials should test it in older adults.",
    ),
}

BODY = "\n\n".join(block for heading, paragraphs in SECTIONS.items() for block in (heading, *paragraphs))
PAPER = f"{TITLE}\n\nAbstract\n\n{ABSTRACT}\n\n{BODY}"
UNHEADED = "\n\n".join(paragraph for paragraphs in SECTIONS.values() for paragraph in paragraphs)
