"""Abbreviations, whose full stop is part of the word. Each list is an alternation of a pattern."""

from retoma._languages.words import words

COMMON = (
    "srs?|sras?|srta|drs?|dras?|profs?|profa|eng|exm[oa]|av|art|págs?|pp|tel|etc|jr|ltda|lda|cia"
    "|séc|sto|sta|mrs?|ms|st|vs|inc|ltd|corp|fig|vol|ud|uds|núm|n"
)
"""In any language and any case."""

TITLES = (
    "sn?rs?|sn?ras?|srtas?|drs?|dras?|profs?|profas?|exm[oa]s?|ill?m[oa]s?|revm[oa]|rel|relª|des"
    "|desa|desª|desemb|sgt|cfr?|sto|sta|mrs?"
)
"""They lead to a name, so they never end a sentence. In any case."""
CAPITALISED_TITLES = "Min|MIN|MM|Cel|Gen|Ten|Maj|Cap|Dep|Sen|Fr|Pe|Mons|Rev|Adv|ADV|Av|D"
"""The same, but without the capital they are other words: `10 min.`"""
REFERENCES = "fls?|arts?|págs?|pags?|proc|incs?|núm|n"
"""They lead to a number. In any case."""
REFERENCES_BEFORE_NUMBERS = "ff?|pp?|docs?|caps?|ed|res|dec|ac|j|v|t|vols?|figs?|séc|tel"
"""The same, but they are abbreviations only before a number."""
COURTESIES = "[rdvcei]|eg|egr|col"
"""Of a court: `a r. sentença`, `o d. juízo`, `o v. acórdão`, `o e. Tribunal`."""
COURT_WORDS = (
    "Ac[óo]rdão|Sentença|Decisão|Despacho|Ju[íi]z|Tribunal|Corte|Turma|Câmara|Seção|Conselho"
    "|Superior|Supremo|Relator|Magistrad|Ministr|Ministério|Desembargador|Procurador|Defens"
    "|Plen|Colegiado|S?T[A-Z]{1,3}\\b"
)
"""How the capitalised words that follow a courtesy begin."""
LETTER_NAMES = "vitamina|letra|alínea|item|opção|alternativa|tipo|classe|plano|ponto|hepatite"
"""After these, a letter is only a letter."""
CLOSING = r"ltda|lda|limit|cia|s\.a|s\.a\.r\.l|e\.p\.e|inc|ltd|corp|etc|jr|exas?|exc|segs|ss"
"""They come last in a phrase, so their full stop may also be that of the sentence."""
SENTENCE_OPENERS = words(
    """o a os as um uma ele ela eles elas eu nós você este esta estes estas esse essa esses essas
    isso isto seu sua seus suas em no na nos nas ao à para por pelo pela com mas e não já depois
    segundo como quando se assim porém contudo além após hoje ontem também ambos ambas há foi é
    """
)
"""With a capital, these words begin a sentence rather than continue a name."""
