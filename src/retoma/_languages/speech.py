"""The words that report speech, and the words that show that somebody is talking."""

from retoma._languages.words import words

_REPORTING = """perguntar responder exclamar replicar retorquir redarguir murmurar sussurrar gritar
    bradar berrar clamar acrescentar ajuntar atalhar acudir interromper indagar inquirir interrogar
    balbuciar gaguejar resmungar rosnar segredar cochichar suspirar ponderar objetar retrucar
    volver prosseguir redargüir afirmar declarar comentar concordar protestar suplicar implorar
    questionar ressaltar frisar salientar sublinhar argumentar desabafar ironizar opinar insinuar
    reflexionar ralhar"""
_ALSO_OTHER = """continuar tornar insistir repetir concluir observar explicar pensar refletir
    confirmar emendar ordenar aconselhar advertir confessar admitir garantir assegurar completar
    rematar terminar começar anunciar avisar sugerir gemer soluçar rugir assentir aprovar corrigir
    lembrar recordar destacar informar relatar defender alertar avaliar reconhecer revelar lamentar
    reclamar brincar resumir escrever prometer notar reforçar esclarecer"""
_MOSTLY_OTHER = "contar falar pedir chamar voltar apontar criticar justificar rir sorrir cantar"
_PAST_ENDINGS = {
    "ar": "ou ei aram ava avam ara",
    "er": "eu i eram ia iam era",
    "ir": "iu i iram ia iam ira",
}
_PRESENT_ENDINGS = {"ar": "a am", "er": "e em", "ir": "e em"}


def _forms(infinitives: str, endings: dict[str, str]) -> frozenset[str]:
    forms = set()
    for verb in infinitives.split():
        for ending in endings[verb[-2:]].split():
            stem = verb[:-2]
            if ending == "ei" and stem[-1] in "cçg":
                stem = stem[:-1] + {"c": "qu", "ç": "c", "g": "gu"}[stem[-1]]
            forms.add(stem + ending)
    return frozenset(forms)


REPORTED = {
    "pt": _forms(_REPORTING, _PAST_ENDINGS)
    | words("""disse disseram dizia diziam dissera proseguiu objectou interveio interveiu"""),
    "es": words(
        """dijo dije dijeron decía preguntó pregunté respondió respondí contestó contesté exclamó
        replicó murmuró susurró gritó añadió agregó afirmó declaró comentó"""
    ),
    "en": words(
        "said asked replied answered exclaimed cried shouted whispered muttered murmured added"
    ),
}
"""Past forms that do little but report speech."""
MAY_HAVE_REPORTED = {
    "pt": _forms(_ALSO_OTHER, _PAST_ENDINGS) | words("propôs propoz reflectiu"),
    "es": words("continuó insistió repitió concluyó explicó pensó aseguró señaló indicó"),
    "en": words("continued insisted repeated explained thought told wrote noted stated"),
}
"""Past forms that have other uses too. They report speech if their subject follows."""
_OTHER_FORMS = {
    "pt": _forms(_MOSTLY_OTHER, _PAST_ENDINGS)
    | _forms(f"{_REPORTING} {_ALSO_OTHER} {_MOSTLY_OTHER}", _PRESENT_ENDINGS)
    | words(
        """diz dizem digo fez pergunto respondo dizendo perguntando respondendo gritando
        exclamando murmurando acrescentando dizer perguntar responder gritar"""
    ),
    "es": words("dice dicen pregunta responde afirma explica asegura señala añade diciendo"),
    "en": words("says say asks replies adds explains writes saying"),
}
SPEECH_VERBS = {
    language: REPORTED[language] | MAY_HAVE_REPORTED[language] | forms
    for language, forms in _OTHER_FORMS.items()
}
"""Every form that can report speech, where punctuation has already set the speech apart."""
PAST_ENDING = {
    "pt": r"(?!(?:est|s|v|d)ou\b|(?:m|t|s|)eu\b)\p{L}+(?:ou|eu|iu|avam?|aram)|fez|pôs|veio",
    "es": r"\p{L}+(?:ó|aban?|aron|ieron)",
    "en": r"\p{L}{2,}ed",
}
"""A pattern for the verbs of narration."""

FIRST_PERSON = {
    "pt": words(
        """eu me mim comigo meu meus minha minhas nós conosco connosco nosso nossa nossos nossas
        sou estou tô vou tenho quero acho sei posso preciso fui fiz vi vim creio penso peço faço
        digo gosto espero sinto acredito agradeço tive estive nasci perdi recebi consegui entendi
        vamos somos estamos temos fomos"""
    ),
    "es": words("yo me mí mi mis conmigo nosotros nuestro nuestra soy estoy voy tengo quiero"),
    "en": words("i me my mine we our us"),
}
FIRST_PERSON_ENDING = {
    "pt": r"\p{Ll}{3,}ei|(?!ramos|extremos)[a-zç]+(?:[aáe]|ía|áva)mos",
    "es": r"\p{Ll}{2,}[aei]mos",
    "en": "(?!)",
}
ADDRESS = {
    "pt": words(
        """tu te ti contigo teu teus tua tuas você vocês voce vc vcs cê vós vos vosso vossa és estás
        tens queres sabes podes oi olá ola alô obrigado obrigada obg valeu tchau adeus sim ok tá
        blz desculpe desculpa favor ah oh ué né kkk kkkk"""
    ),
    "es": words("tú te ti tu tus contigo usted ustedes vos hola gracias sí adiós"),
    "en": words("you your yours hi hello thanks yes please ok"),
}
"""The second person, greetings and answers."""
GREETINGS = r"bom dia|boa tarde|boa noite|tudo bem|a gente|senhora?[,.]|buenos días|good morning"

SOURCES = words("segundo según according")
"""They name a speaker with no verb: `"É tarde", segundo a ministra`."""
OF_CLAUSES = words("é são foi foram era está estão vai vão tem têm há não nunca es is are was not")
"""A few words with one of these are a clause."""
SUBJECTS = words("eu ele ela elle ella eles elas elles ellas este esta o a os as um uma él el la")
"""They open the subject of a verb: `tornou ela`, `continuou o padre`."""
COMPLEMENTS = words("que se isso isto aquilo tudo nada mal bem that if")
"""After these, a verb of speech is part of what is said: `Ele ligou, disse que vinha`."""
MANNER = words("com sem em num numa ao depois após enquanto olhando a entre já meio con sin")
"""They carry a tag on after a comma: `disse ela, com um sorriso`."""
WORKS = words(
    """livro filme romance conto poema canção música álbum disco peça obra novela série programa
    artigo ensaio título intitulado intitulada chamado chamada denominado denominada tema lema
    slogan campanha projeto exposição espetáculo operação expressão termo palavra documentário
    libro película novela canción book film movie song novel titled called"""
)
"""A quotation after one of these is a title or a term."""
