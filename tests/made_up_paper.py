"""One made-up paper, written out in every format that is read."""

from html import escape
from io import BytesIO
from textwrap import fill, wrap

import docx
from reportlab.pdfgen.canvas import Canvas

from tests.made_up import ABSTRACT

TITLE = "Supervised cycling to prevent migraine in young adults: a randomised trial"
AUTHORS = "A. Author and B. Author, Department of Examples"
REFERENCE = "1. Author A. A study that was never done. Journal of Nothing 2001;1:1-2."
THANKS = "We thank the volunteers, who gave up many of their evenings for this trial."
_TOPICS = {
    "Introduction": "the burden of headache in the population",
    "Methods": "the assignment of participants to the intervention",
    "Results": "the long-term change in attacks during treatment",
    "Discussion": "the implications for prevention in primary care",
}
_SENTENCE = "Sentence {} of paragraph {} describes {} at some length, and with no further purpose."
BODY = {
    heading: [" ".join(_SENTENCE.format(s, p, topic) for s in "ABCDE") for p in ("one", "two", "three")]
    for heading, topic in _TOPICS.items()
}


def parts(abstract_heading="Abstract"):
    """Each as its kind and its text."""
    yield from [("title", TITLE), ("paragraph", AUTHORS)]
    yield from [("heading", abstract_heading)] if abstract_heading else []
    yield "abstract", ABSTRACT
    for heading, paragraphs in {**BODY, "Acknowledgements": [THANKS], "References": [REFERENCE]}.items():
        yield from [("heading", heading), *(("paragraph", paragraph) for paragraph in paragraphs)]


def plain(gap="\n\n", width=None, **options):
    return gap.join(fill(text, width) if width else text for _, text in parts(**options))


def markdown():
    marks = {"title": "# ", "heading": "## "}
    return "\n\n".join(marks.get(kind, "") + fill(text, 90).replace("further", "*further*") for kind, text in parts())


def latex():
    body = "\n\n".join(
        f"\\section{{{text}}}\\label{{s}}"
        if kind == "heading"
        else text.replace("length,", "length~\\cite{a}, % why\n")
        for kind, text in list(parts())[4:]
    )
    abstract = ABSTRACT.replace("%", "\\%").replace("<", "$<$").replace("cycling", "\\sport{}")
    figure = "\\begin{figure}\\caption{A caption.}\\end{figure}"
    return (
        f"\\documentclass{{article}}\\newcommand{{\\sport}}{{cycling}}\\title{{{TITLE}\\thanks{{Draft.}}}}"
        f"\\author{{{AUTHORS}}}\n\\begin{{document}}\\maketitle\n\\begin{{abstract}}{abstract}\\end{{abstract}}\n"
        f"{figure}{body}\\end{{document}}"
    )


def jats():
    body = "".join(
        f"<sec><title>{heading}</title><p>{'</p><p>'.join(paragraphs)}<fig><p>A caption.</p></fig></p></sec>"
        for heading, paragraphs in BODY.items()
    )
    return (
        f'<?xml version="1.0"?><article><front><article-meta><title-group><article-title>{TITLE}</article-title>'
        f'</title-group><abstract abstract-type="summary"><p>For lay readers.</p></abstract><abstract><p>'
        f"{escape(ABSTRACT)}</p></abstract></article-meta></front><body>{body}</body><back>{REFERENCE}</back></article>"
    )


def word_document(styled=True, **options):
    document = docx.Document()
    for kind, text in parts(**options):
        style = {"title": "Title", "heading": "Heading 1"}.get(kind)
        paragraph = document.add_paragraph(style=style if styled else None)
        paragraph.add_run(text).bold = bool(style) or None
    return document


def saved(document):
    document.save(content := BytesIO())
    return content.getvalue()


def pdf(columns=1, pitch=12, numbered=False, by_rows=False, first_top=760, encrypt=None, **options):
    """With a journal's name, running heads, page numbers, broken words and an invisible query."""
    fonts = {"title": ("Helvetica-Bold", 15), "heading": ("Helvetica-Bold", 11)}
    pages, column, y = [[]], 0, first_top
    top = None
    for kind, text in parts(**options):
        in_columns = columns == 2 and (top is not None or text == "Introduction")
        top = y if in_columns and top is None else top
        lines = wrap(text, 60 if kind == "title" else 46 if in_columns else 105)
        for index, line in enumerate(lines):
            if y < 90:
                column = (column + 1) % columns if in_columns else 0
                if column == 0:
                    pages.append([])
                    top = top and 760
                y = top or 760
            if "".join(lines[index + 1 : index + 2]).startswith(("population", "intervention")):
                line, lines[index + 1] = f"{line} {lines[index + 1][:5]}-", lines[index + 1][5:]
            pages[-1].append((70 + 250 * column, y, fonts.get(kind, ("Times-Roman", 10)), line))
            y -= 18 if kind == "title" else pitch
        y -= pitch
    canvas = Canvas(content := BytesIO(), encrypt=encrypt)
    canvas.setFont("Helvetica", 20)
    canvas.drawString(70, 790, "Journal of Made-Up Results")
    count = 0
    for number, lines in enumerate(pages, start=1):
        canvas.setFont("Times-Roman", 10)
        canvas.drawString(70, 815, "Author and Author: cycling and the prevention of migraine")
        canvas.drawString(280, 40, f"Page {number} of {len(pages)}")
        for x, y, font, line in sorted(lines, key=lambda line: -line[1]) if by_rows else lines:
            canvas.setFont(*font)
            if numbered:
                canvas.drawRightString(x - numbered, y, str(count := count + 1))
            canvas.drawString(x, y, line)
        canvas.drawString(90, lines[-1][1], "AU: please check this sentence", mode=3)
        canvas.showPage()
    canvas.save()
    return content.getvalue()
