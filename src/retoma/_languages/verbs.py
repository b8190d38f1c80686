"""Classes of Portuguese verbs, by lemma unless they say otherwise, and what stands beside them."""

import re

from retoma._languages.noun_phrases import AGREEMENT
from retoma._languages.words import words

CLITICS = words("me te se nos vos lhe lhes o a os as lho lha")
AFTER_L = words("lo la los las")
"""Before these clitics a verb loses its last letter."""
JOINED_CLITICS = {letter + article: letter + "e" for letter in "mt" for article in AGREEMENT}
"""What is left of `mo` or `tas` without the accusative."""
SHORTENED_CLITICS = {"no": "nos", "vo": "vos"}
"""As in `deu-no-lo`."""

CLIMBING = words(
    """ir vir estar andar ficar ter haver ser poder dever querer conseguir tentar costumar saber
    precisar pretender começar continuar voltar acabar passar chegar tornar parecer desejar"""
)
"""They can host the clitic of the next verb: `não o quer ler`."""
FORMS_OF_VER = words("vi viu vimos vira viram")
"""Their lemma is easily taken for `vir`."""
CAUSATIVE = words("mandar fazer deixar ouvir")
INTRANSITIVE = words(
    """sair entrar ir vir voltar chegar partir ficar cair subir descer correr andar dormir esperar
    rir sorrir chorar gritar falar cantar morrer viver crescer parar pensar sofrer fugir
    trabalhar"""
)
OF_ADDRESS = words(
    """poder dever querer precisar desejar preferir gostar conseguir saber ficar olhar deixar mandar
    esperar desculpar ver"""
)
"""In talk, their present is most often an offer or a request: `Pode entrar`, `Fica calma`."""
CONTACT = words("bater mexer pegar tocar")
"""`bateu-lhe` is `bateu nele`."""
IMPERSONAL = words("haver chover nevar bastar")
IMPERSONAL_WITH_SE = words("tratar poder dever")
IMPERSONAL_AFTER_SER = words("que preciso verdade claro")
WITH_CLAUSE_AS_SUBJECT = words("caber competir depender")
"""In `cabe a ele decidir`, the pronoun is their complement."""
BEFORE_A = words(
    """graças devido junto quanto frente face rumo relação recorrer aderir renunciar pertencer
    corresponder equivaler"""
)
"""Verbs and other words whose `a` is the preposition."""
REFLEXIVE_BEFORE_A = words("referir dirigir dedicar opor juntar limitar dever adaptar")

AFTER_SUBJECT = words(
    """não nunca jamais já ainda também só sempre apenas mal quase tampouco sequer nada tudo até
    mais pouco talvez simplesmente realmente"""
)
"""Adverbs that stand between a subject and its verb."""
GOVERNING_ADVERBS = words("de para por desde com em há")
"""In `apesar de tudo`, the adverb is theirs."""
CONJUNCTIONS_WITH_QUE = words("assim logo sempre desde até ainda já depois antes")
LIGHT_OBJECTS = words("nada tudo isso isto algo")
MANNER = words("caro barato bem mal")

NOT_THIRD_PERSON = re.compile(
    r"""(?: .*[^aóuo]i | .*[qg]ui | .*í | fui           # admiti, falei, segui, saí
          | (?!.*veio$).*[^ã]o | .*mos                  # admito, falamos
          | sou | estou | tô | vou | dou
          | (?:es|man|ob|de|con|re|entre)?tive | (?:re|des|satis)?fiz | .*pus | pude | vim
          | .*[ae]s | és | .*ás | (?!(?:arr|af|g|b|desg)aste$).*aste   # falas, falaste
        )""",
    re.VERBOSE,
)
"""Finite forms that are only of the first or second person, which the tagger can miss."""
FIRST_OR_THIRD = re.compile(r".*(?:ava|ia|ía|inha|unha|[aeiouíô]ra|sse|quis|oube|trouxe)")
"""Forms that `eu` shares with `ele`. So does every present subjunctive."""
THIRD_PERSON_PRETERITE = re.compile(r".*(?:ou|eu|iu|ram|foi|fez|pôs|veio|teve|pôde)")
