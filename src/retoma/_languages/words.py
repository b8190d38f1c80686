"""Small word classes that coreference turns on, in Portuguese, Spanish and English together."""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


DEFINITE = words("o a os as el la los las lo the")
SAME = words("mesmo próprio referido citado mismo propio dicho same")
OTHER = words("outro novo segundo próximo demais otro nuevo demás other another new second next")
EXISTENTIAL = words("haver haber tratar existir chover parecer bastar faltar")
SPEECH = words(
    "dizer afirmar declarar explicar acrescentar contar comentar perguntar responder garantir"
    " admitir destacar ressaltar informar lembrar concluir completar defender anunciar sublinhar"
    " decir añadir agregar asegurar señalar indicar preguntar subrayar precisar manifestar recordar"
    " say tell add ask explain state reply answer declare announce write note"
)
ADDRESS = (
    r"[oa]?(?:senhora?|senhorita|sra?|excelencia|senhoria|exa)|vos(?:se)?mece"
    r"|v(?:ossa)?(?:ex|exa|exc|exca|excia|excelencia|s|sa|sr|sra|senhoria|merce|majestade|alteza)"
)
"""A pattern for the phrases that may mean `you`, as bare letters: `V. Ex.ª` is `vexa`."""
NAMING = words("denominar chamar designar intitular apelidar doravante conhecer vulgo")
GENERATIONS = words("filho filha júnior junior jr. neto neta sobrinho pai")
"""They end a name, and tell its bearer from a relative."""
PLACE_ADVERBS = words("lá ali aí")
POINTERS = {
    "former": words("primeiro primeira primeiros primeiras"),
    "latter": words("segundo segunda segundos segundas último última últimos últimas"),
    "same": words("mesmo mesma mesmos mesmas próprio própria"),
    "near": words("este esta estes estas éste ésta estos this these"),
    "middle": words("esse essa esses essas ese esa esos esas"),
    "far": words("aquele aquela aqueles aquelas aquel aquella aquellos that those"),
    "both": words("ambos ambas dois duas casal dupla dos both"),
    "other": words("outro outra outros outras otro otra other another"),
    "said": words(
        "referido referida citado citada mencionado mencionada aludido aludida presente tal"
    ),
}
"""Words that point back, each in a way of its own, as a head or beside one."""
TITLES = words(
    "d d. dom dona sr sr. sra sra. senhor senhora dr dr. dra dra. doutor doutora seu sinha nho"
    " tio tia primo prima padre frei mano mana mamae papai mr mr. mrs mrs."
)
"""They stand before a name, here without accents."""
