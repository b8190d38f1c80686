"""Portuguese as it was spelled before 1945, and how it is spelled today."""

from retoma._languages.words import words


def _pairs(table: str) -> dict[str, str]:
    """Read entries such as `pae>pai`."""
    return {old: new for old, _, new in (entry.partition(">") for entry in table.split())}


def _pronouns() -> dict[str, str]:
    endings = ("e", "a", "es", "as")
    table = {"ell" + ending: "el" + ending for ending in endings}
    table |= {"aquell" + ending: "aquel" + ending for ending in endings}
    table |= {"aquillo": "aquilo", "êle": "ele", "êles": "eles"}
    table |= _pairs("êste>este êstes>estes êsse>esse êsses>esses aquêle>aquele aquêles>aqueles")
    fused = {first + old: first + new for first in "dn" for old, new in table.items()}
    for old, new in table.items():
        if old.startswith("a"):
            fused |= {first + old[1:]: "à" + new[1:] for first in "áà"}
    return table | fused


TELLING = _pronouns() | _pairs(
    """alli>ali dalli>dali ahi>aí dahi>daí emquanto>enquanto emfim>enfim comtudo>contudo
    commigo>comigo comtigo>contigo comsigo>consigo comnosco>conosco comvosco>convosco
    hontem>ontem ámanhã>amanhã sôbre>sobre tôda>toda tôdas>todas tambêm>também porêm>porém
    huma>uma póde>pode pae>pai paes>pais vae>vai vaes>vais annos>anos mezes>meses quaes>quais
    taes>tais logar>lugar logares>lugares egreja>igreja edade>idade creança>criança
    creanças>crianças paiz>país fallar>falar fallou>falou fallava>falava poz>pôs sahiu>saiu
    sahir>sair cahiu>caiu janella>janela cavallo>cavalo cabellos>cabelos occasião>ocasião
    idéa>ideia portuguez>português effeito>efeito attenção>atenção"""
)
"""Common words that nobody writes so today, even by mistake. They show that a text is old."""
MODERN = frozenset(
    new for old, new in TELLING.items() if not {"ê", "ô"} & set(old) and old != "huma"
)
"""The same words today. `este`, `sobre` and `uma` are left out: most old texts have them too."""

FUNCTION_WORDS = TELLING | _pairs(
    """á>à ás>às ha>há has>hás hade>há-de heide>hei-de he>é hum>um huns>uns humas>umas
    tambem>também porem>porém alem>além ninguem>ninguém alguem>alguém quasi>quase quáse>quase
    ja>já so>só nao>não nâo>não tam>tão ca>cá ate>até atraz>atrás detraz>detrás atravez>através
    apoz>após apos>após apezar>apesar deante>diante adeante>adiante jámais>jamais ácerca>acerca
    dous>dois tres>três trez>três outr'ora>outrora p'ra>pra p'ro>pro p'ras>pras p'ros>pros
    vossê>você voce>você snr.>sr. snra.>sra. quiz>quis teem>têm têem>têm veiu>veio erão>eram
    forão>foram tinhão>tinham"""
)
"""No name is spelled like these, so they are mended with a capital too."""

WORDS = FUNCTION_WORDS | _pairs(
    """poude>pôde ía>ia sería>seria iamos>íamos tinhamos>tínhamos eramos>éramos hião>iam ião>iam
    havião>haviam podião>podiam dizião>diziam fazião>faziam querião>queriam devião>deviam
    vinhão>vinham sabião>sabiam parecião>pareciam sahe>sai cahe>cai sahem>saem
    cahem>caem saír>sair saíu>saiu possue>possui possuia>possuía mãi>mãe mãy>mãe irman>irmã
    manhan>manhã mez>mês paizes>países cousa>coisa cousas>coisas noute>noite noutes>noites
    meza>mesa azas>asas defeza>defesa empreza>empresa surpreza>surpresa princeza>princesa
    duqueza>duquesa baroneza>baronesa condeça>condessa cosinha>cozinha sósinho>sozinho
    sósinha>sozinha amisade>amizade rasão>razão horisonte>horizonte socego>sossego geito>jeito
    peior>pior peor>pior máo>mau máos>maus ceo>céu ceu>céu chapeu>chapéu idea>ideia azues>azuis
    heroe>herói heroes>heróis cincoenta>cinquenta hombro>ombro
    hombros>ombros pateo>pátio
    sancto>santo sancta>santa orphão>órfão orphã>órfã
    victima>vítima victimas>vítimas hespanhoes>espanhóis ancia>ânsia
    connosco>connosco pôde>pôde
    pôr>pôr"""
)
"""Words that `RULES` would miss or spoil."""

ACCENTED = words(
    """água águas árvore árvores espírito espíritos família famílias história histórias
    memória pátria próprio própria próprios próprias língua línguas notícia notícias saúde
    caráter espécie número ruído viúva viúvo viúvas hábito hábitos cadáver difícil fácil útil
    inútil hábil imóvel móveis príncipe súbito véspera época cólera diálogo indivíduo indivíduos
    miséria página páginas pálido pálida rápido rápida gênero cônego pároco hóspede hóspedes
    ciúme ciúmes juízo ódio sítio sítios índio índios sábio lábios sério série auxílio relógio
    colégio fenômeno filósofo estátua estômago cérebro polícia várias vários contrária
    necessária matéria comédia tragédia câmara máquina légua léguas dúzia órgão saída ruína
    ruínas angústia glória vitória trêmula estúpido crédito mármore árabe índole ímpeto máquinas
    símbolo catástrofe alívio precipício mártir mártires hipócrita difíceis
    """
)
"""Common words that were written with no accent, and that `STRESSED_ENDINGS` do not cover."""

_VOWEL = "[aeiouáéíóúâêôãõ]"
RULES = (
    # Greek and Latin letters.
    ("ph", "f"),
    ("(?<=[tr])h", ""),
    ("y", "i"),
    ("ch(?=[rln])", "c"),
    ("(?<=^(?:ma|monar|anar|ar|or|paro|hierar))ch(?=i[nateopvc]|estr)|^ch(?=im[ei][rc])", "qu"),
    ("(?<=^(?:monar|patriar|epo|paro|melan|e|es|me|psi))ch(?=[ao])|^ch(?=oler|aract)", "c"),
    ("^sc(?=[eéêií])", "c"),
    # Double and mute consonants.
    (r"([bcdfglmnpt])\1", r"\1"),
    ("(?<!^[ao])mn", "n"),
    ("mp(?=[tç])|nc(?=[tç])", "n"),
    ("(?<=^(?:as)?si)g(?=na[lerdtv]|nou)|(?<=^au)g(?=m)", ""),
    ("(?<=scri|^ba|^ce|^[oó](?=ptim)|^ado|^exce|^esculp?|^assun)p(?=[tç])", ""),
    (
        "(?<!^(?:fa|o|ne|fri|se|su|b[aá]|cara(?=cter.))|pa|[fpv]i|inta|conta|intele|spe|xpe|dete)c(?=[tç])",
        "",
    ),
    ("m(?=[cdfgqstv])", "n"),
    (f"(?<={_VOWEL})hi(?=(?:a[sm]?|d[oa]s?|ram?|sse.?|mos)?$)", "í"),
    (f"(?<={_VOWEL}|^des|^ex)h(?={_VOWEL})", ""),
    # Stems.
    ("^quiz", "quis"),
    ("^pod(?=[eé](?:ss|ram?$|ste))", "pud"),
    ("(?<=^(?:|com|dis|pro|su|ex|im|o|de|re|inter|trans))p[oô]z$", "pôs"),
    ("(?<=^(?:|com|dis|pro|su|ex|im|o|de|re|inter|trans))p(?:uz|oz(?=e))", "pus"),
    ("^cre(?=a(?:d|tur|ç|nc|r|v|nd)|ou$)", "cri"),
    ("^egu(?=al|ae)", "igu"),
    ("^visinh", "vizinh"),
    ("^similh", "semelh"),
    ("^magest", "majest"),
    ("^hespanh", "espanh"),
    ("^brazil", "brasil"),
    ("(?<=^(?:portugu|ingl|franc|marqu|fregu|campon|burgu|cort|holand|chin))ez$", "ês"),
    ("(?<=^(?:portugu|ingl|franc|marqu|fregu|campon|burgu|cort|holand|chin))ez", "es"),
    ("(?<=(?:real|civil|organ|autor|simpat|martir|tranquil))is(?=[ao])", "iz"),
    # Endings.
    ("ae(?=s?$)", "ai"),
    ("éa(?=s?$)", "eia"),
    ("éo(?=s?$)", "éu"),
    ("(?<=...[aá]v|^[dv]av|[áéêí]r)ão$", "am"),
    # Accents that told words apart, or marked a stress that is no longer marked.
    ("á(?=[^aeiouã]+[aeo][sm]?$|.*mente$)", "a"),
    ("[éê](?=[^aeiouã]+[aeo][sm]?$|r$|.*.mente$)", "e"),
    ("[óô](?=[^aeiouã]+[aeo][sm]?$|r$|as?$|.*mente$)", "o"),
    ("(?<=[^aeiou])í(?=ram?$)", "i"),
)
"""Patterns and their replacements, applied in order to a word in lower case."""

STRESSED_ENDINGS = (
    "(?<=[aií])ve(?:l|is)|(?<=[ae])ncias?|(?<=[aeiou])rios?|(?<=[aeio])n?cios?|(?<=[eo])nios?"
    "|(?<=[eio])[dp]ios?|(?<=i)ssim[oa]s?|(?<=a)vamos|(?<=[aei])ssemos"
    "|[^aeiou]+(?:ic[oa]s?|ulos?|im[oa]s?)"
)
"""The vowel before one of these is stressed, and now has an accent: `possivel`, `physico`."""
UNSTRESSED = (
    "(?:.*[^cn]if|signif|sacrif|.*pl|ind|ded|abd|comun|prejud|reivind|bot|pel|barr|burr|fabr"
    "|impl|est|mex|namor)ic[oa]s?|(?:est|aprox|ac|reprim|opr|supr|expr|repr|arr|last|vind|desan"
    "|rean)im[oa]s?|anima|.*[^s]imos|casulos?|macios?|senhorios?|poderios?|arrepios?|fugidios?"
    "|(?:de|ha|vi|esti|ti)veis|(?:per[t]|v|conv)encias?|dissemos|passemos|desvarios?|rocio"
)
"""Words that have such an ending and no accent."""
