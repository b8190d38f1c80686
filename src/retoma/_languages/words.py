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
