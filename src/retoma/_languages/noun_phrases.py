"""The small words of Portuguese noun phrases, and the nouns that behave in a way of their own."""

from retoma._languages.letters import fold
from retoma._languages.words import words

ARTICLES = {
    ("Masc", "Sing"): "o",
    ("Fem", "Sing"): "a",
    ("Masc", "Plur"): "os",
    ("Fem", "Plur"): "as",
}
AGREEMENT = {article: features for features, article in ARTICLES.items()}
FUSING = words("a de em por pra")
"""Prepositions that make one word with an article."""
ARTICLE_OF_POSSESSIVE = {
    possessive: article
    for article, possessives in {
        "o": "seu meu teu",
        "a": "sua minha tua",
        "os": "seus meus teus",
        "as": "suas minhas tuas",
    }.items()
    for possessive in possessives.split()
}

POINTING = words("este esta estes estas esse essa esses essas o a os as")
INTRODUCING = POINTING | words(
    """um uma uns umas aquele aquela aqueles aquelas alguns algumas vários várias diversos diversas
    muitos muitas certo certa certos certas"""
)
"""Determiners that give way to the definite article when the phrase comes again."""
DISTINGUISHING = words("outro outra outros outras mesmo mesma mesmos mesmas demais tal tais")
"""Determiners that stay after it."""
ALL = words("todos todas ambos ambas")
EMPHATIC = ALL | words("mesmo mesma mesmos mesmas próprio própria próprios próprias")
HEDGES = words("quase aproximadamente")
HEDGES_WITH_DE = words("cerca mais menos perto")
"""They stand before a number."""
CIRCUMSTANCES = words("em por para até desde após durante como")
"""Prepositions whose phrase seldom tells a noun from another."""

AMOUNTS = words("dezenas dúzias centenas milhares milhões bilhões toneladas montes")
VAGUE = words("maioria parte metade cento % resto coisa coisas seguinte")
ABOUT_WORDS = words("nome palavra termo sigla")
BODY = words(
    """mão braço perna pé cabeça rosto cara olho boca cabelo ombro costas testa face peito coração
    pescoço orelha ouvido dedo nariz lábio joelho corpo alma sangue garganta vida"""
)
BEFORE_INFINITIVE = words(
    """hora altura vez tempo momento fato facto caso ideia hipótese possibilidade chance risco medo
    receio esperança necessidade direito motivo razão fim ponto"""
)
"""`a hora dele falar`, but not `vi o carro dele passar`."""
DEPARTURES = words("saída demissão exoneração expulsão afastamento fuga regresso retorno volta")
"""Their `de` names a place, so an owner can come before it: `a saída do juiz do tribunal`."""

HONORIFICS = words(
    "sr. sra. srta. dr. dra. prof. profa. d. dom dona senhor senhora doutor doutora frei são"
    " sr.ª srª dr.ª drª prof.ª profª"
)
COURTESY_GENDERS = {
    **dict.fromkeys(words("senhor sr snr dr doutor"), "Masc"),
    **dict.fromkeys(words("senhora sra snra srta dra doutora"), "Fem"),
}
_TITLES_WITH_ARTICLE = COURTESY_GENDERS | {"prof": "Masc", "profa": "Fem"}
DIGNITIES = words("majestade alteza excelência santidade senhoria eminência")
COMPANY_FORMS = words(
    "lda ltda limitada s.a sa s/a s.a.r.l e.p.e epe eireli epp sgps unipessoal crl inc ltd llc"
)
"""They end a company's name, even after a comma. Here they have no last full stop."""
SURNAME_OPENERS = words("van von de del della di da du le la el al mac san santo santa")

POSSESSIVE_IDIOMS = words(
    "vez turno ver bel-prazer maioria totalidade próprio própria próprios próprias"
)
IDIOMS_AFTER = {
    "a": words("tempo modo maneira jeito"),
    "de": words("parte"),
    "em": words("todo conjunto"),
    "por": words("lado parte conta"),
}
"""`por seu lado` is not about anybody's side."""
BARE_AFTER = {
    "a": words("favor respeito pedido cargo serviço convite mando"),
    "de": words("autoria propriedade"),
    "em": words("nome favor defesa homenagem honra poder benefício memória busca torno auxílio"),
    "por": words("causa iniciativa intermédio ordem culpa"),
}
"""`em seu nome` is `em nome de`, with no article."""


def is_company_form(form: str) -> bool:
    return form[:1].isupper() and form.lower().removesuffix(".") in COMPANY_FORMS


def gender_of_title(form: str) -> str | None:
    """Only for a title that takes an article, as `sr.` does and `D.` does not."""
    return _TITLES_WITH_ARTICLE.get(fold(form).removesuffix("."))
