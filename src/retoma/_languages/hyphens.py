"""What tells a hyphen of Portuguese from one that only breaks a word at a line's end."""

from retoma._languages.words import words

VERB_ENDINGS = {
    "l[oa]s?": "[áéêíôi]|[aei]mo|^[nv]o",
    "n[oa]s?": "m|ão|õe",
    "nos": "[aeiouáéêmrz]|[iô]s",
    "[oa]s?": "[aeoáéê]|[aeio]u|[aeu]i|^[vl]i",
    "lhes?|me|vos": "[aeiouáéêíóôãmrsz]",
    "se": "[aeiouáéêíóôãmrz]|quis|pôs",
    "te": "[eio]u|ei|[aei]r|..o|[áê]|ava|ia|m|z|^(?:disse|vi|vai)",
    "lh[oa]s?": "[eio]u|ei|á|^disse",
}
"""For each clitic, how a verb that takes it may end."""

ENDS_LIKE_A_CLITIC = r"""
    (?:aqui|daqui|naqui|àqui|esti|vi|fi|tranq[uü]i|baci|júbi|mochi
      |asi|sigi|qui|argi|pupi|gori|axi|cochi|gri|aposti|cami|muri|dani|ati|prisci|desfi|osci|vaci|vacu|pí|síla)l[oa]s?
    | (?:a|me|fenôme|ape|pleno|ple|peque|terre|vene|sere|alu|tur|retor|contor
      |transtor|gover|inter|exter
      |moder|cader|inver|eter|mater|pater|notur|do|so|abando|colo|tro|ado|pla|da|pa|ca|enga|ocea
      |tira|ve|hi|si|fi|.*[^vdz]i|.*(?:ic|i|um|rb|ub|lit|ej|lin|rom|mb))a?nos
    | (?:deta|enta|ta|esco|reco|aco|enco|co|mo|o|traba|espa|espe|aconse|asseme|parti|bri|fa)lhes?
    | (?:.*no|cri|regi|exa|vexa|enxa|ara|certa|fo|ti|subli|unâni|ínti|fir|afir|confir|enor|.*for
      |dor|alar|char|ver|cre|le|tre|te|co|so|to|expri|opri|impri
      |conso|cha|recla|a|infa|mada|.*[^eio]u|.*ú)me
    | (?:ba|fa|fra|cra|qua|ênfa|ca|ga|cri|anali|.*[áéíóêâ].*[ie]|te|dioce|do|.*[^dã]o|u|abu|acu
      |recu|cau|preci|avi|revi|repri|pesqui|pe|defe)se
    | (?:ar|par|mar|flor|alfaia|lei|azei|acei|enfei|delei|respei|aprovei
      |descar|repar|apar|compar|baluar|estandar|adver|diver|conver|inver|iner|paco|sacerdo|chico|filho|calo|deco|camaro|holofo|masco|ano|ado
      |garo|boico|capo|fro|tro|escro)te
    | (?:noi?|po|o|ati|moti|objeti|arqui|vi|ser|ner|cur|escra|cra|bra|centa|oita|rele|.*[ts]i)vos
    | (?:pess|lag|b|cor|mág|can|pr|le|patr)oas? | (?:id|che|me|are|ve|ald|cad|plat|assembl)eias?
    | (?:me|che|pass|corr|rec|se|ve|sort|torn|rod)eios? | (?:ár|aér|ól|víd|núcl|lín)e[oa]s?
"""
"""Words that those endings would take for a verb and its clitic. A verbose pattern."""

PREFIXES = words(
    """ex vice pré pós pró recém além aquém grã grão bem sem luso afro anglo norte sul
    meio meia guarda porta beija quebra arranha couve arco el"""
)
"""They take a hyphen, unless one of `CONTINUATIONS` follows."""
CONTINUATIONS = {
    "ex": (
        "(?!presid|prefeit|prim[eo]|premi|procurad|professor|policia|parceir|parlament|patr[ãoõ]"
        "|propriet|promotor|poeta|piloto|pastor|padre|che|chanc|col[eô]|comp|com[ab]|can|cam|côn|con|coo"
        "|cun|craque|técnic|treinad|tesour|titular|trabalhad)[cpt].*"
    ),
    "pré": "di[oc].?s?|vi[oa]s?|mios?",
    "pró": "pri[oa]s?|xim[oa]s?|logos?|tese.?|dig[oa]s?",
    "pós": "tum[oa]s?",
    "sem": "pre|blantes?",
    "norte": "a.{0,5}",
    "guarda": "d[oa]s?|dor.*|va.?|r.{0,3}|mos|ram|napos?",
    "porta": "d[oa]s?|dor.*|va.?|r.{0,3}|mos",
    "beija": "d[oa]s?|va.?|r.{0,3}|mos",
    "quebra": "d.*|va.?|r.{0,3}|mos",
    "arranha": "d.*|va.?|r.{0,3}|mos",
    "luso": "fon.*",
    "afro": "di.*",
    "sul": "cos?|f.*|t.*",
    "el": "l.*",
}
"""What makes a plain word of a prefix: `ex-periência`, `pró-ximo`, `guarda-do`."""
SECOND_ELEMENTS = words(
    """feira feiras geral gerais chave mor ministro ministra presidente executivo executiva
    prima primas mail mails símbolo família desemprego doença americano americana americanos
    americanas estar humorado humorada coronel general"""
)
"""They are joined to the word before them by a hyphen."""
LINKS = frozenset(["a", "de", "da", "do", "e", "em"])
"""Between two hyphens, these are words: `pé-de-meia`."""
