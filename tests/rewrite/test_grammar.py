"""Each case is a sentence that introduces the entity, one with the anaphor, and what it becomes."""

import pytest

import retoma
from retoma._rewrite.grammar import singular, without_clitic

JUDGE, JUDGES = "{O juiz} chegou.", "{Os juízes} chegaram."
FIRM, FIRMS = "{A empresa} cresceu.", "{As empresas} cresceram."
REPORT, PUPIL = "{O relatório} chegou.", "{O aluno} chegou."
ANA = "{Ana Reis, diretora do museu}, viajou."

PRONOUNS = [
    ("{Uma cientista} ganhou o prêmio.", "{Ela} agradeceu.", "A cientista agradeceu."),
    (JUDGE, "Todos gostam {dele}.", "Todos gostam do juiz."),
    (JUDGES, "Um {deles} saiu.", "Um dos juízes saiu."),
    (JUDGES, "Todos {eles} saíram.", "Todos os juízes saíram."),
    (FIRM, "Todos confiam {nela}.", "Todos confiam na empresa."),
    (FIRMS, "{Nelas} trabalha muita gente.", "Nas empresas trabalha muita gente."),
    (FIRM, "Rui escreveu a {ela}.", "Rui escreveu à empresa."),
    (FIRMS, "Rui escreveu a {elas}.", "Rui escreveu às empresas."),
    (JUDGE, "A {ele} ninguém mente.", "Ao juiz ninguém mente."),
    (JUDGES, "A lei foi escrita por {eles}.", "A lei foi escrita pelos juízes."),
    (JUDGE, "Rui falou com {ele}.", "Rui falou com o juiz."),
    (JUDGE, "Rui ligou pra {ele}.", "Rui ligou pro juiz."),
    (JUDGE, "Saímos antes de {ele} sair.", "Saímos antes de o juiz sair."),
    (JUDGE, "Saímos antes {dele} sair.", "Saímos antes de o juiz sair."),
    (JUDGE, "Rui ficou por {ele} não ter vindo.", "Rui ficou por o juiz não ter vindo."),
    (JUDGE, "Chegou a hora {dele} falar.", "Chegou a hora de o juiz falar."),
    (JUDGE, "Vi o carro {dele} passar.", "Vi o carro do juiz passar."),
    (JUDGE, "Cabe a {ele} decidir.", "Cabe ao juiz decidir."),
    (JUDGES, "Quando 100 {deles} votam, a lei cai.", "Quando 100 dos juízes votam, a lei cai."),
    (JUDGE, "TODOS GOSTAM {DELE}.", "TODOS GOSTAM DO JUIZ."),
    ("Rui chamou {o juiz}.", "{Este} recusou.", "O juiz recusou."),
    (ANA, "Todos gostam {dela}.", "Todos gostam de Ana Reis."),
    (ANA, "Rui escreveu a {ela}.", "Rui escreveu a Ana Reis."),
]
ANTECEDENTS = [
    ("Rui falou {do juiz}.", "{Ele} saiu.", "O juiz saiu."),
    ("Rui mora {numa casa velha}.", "{Ela} caiu.", "A casa velha caiu."),
    ("Rui foi {àquela escola}.", "{Ela} fechou.", "A escola fechou."),
    ("{Cientistas} acharam um fóssil.", "Rui falou com {eles}.", "Rui falou com os cientistas."),
    ("{Dois homens} entraram.", "{Eles} fugiram.", "Os dois homens fugiram."),
    ("{O juiz que julgou o caso} saiu.", "{Ele} voltou.", "O juiz voltou."),
    ("Rui trabalha {na Petrobras}.", "Rui gosta {dela}.", "Rui gosta da Petrobras."),
    ("{A bióloga Marta Queiroz} chegou.", "{Ela} falou.", "Marta Queiroz falou."),
    ("{O ministro, Artur Leme}, chegou.", "{Ele} falou.", "Artur Leme falou."),
    ("Rui comprou {a revista Nature}.", "Ana escreve {nela}.", "Ana escreve na revista Nature."),
    ("{Uma mulher} entrou. {Ana Reis} sorriu.", "{Ela} falou.", "Ana Reis falou."),
    ("{O Banco do Brasil} lucrou.", "Rui confia {nele}.", "Rui confia no Banco do Brasil."),
    ("{A Ana e o Rui} casaram.", "Gosto {deles}.", "Gosto da Ana e do Rui."),
    ("Rui lê {O Globo}.", "Ana escreve {nele}.", "Ana escreve em O Globo."),
    ("{O JUIZ} CHEGOU.", "Todos gostam {dele}.", "Todos gostam do juiz."),
    ("{A velha Europa} mudou.", "Rui gosta {dela}.", "Rui gosta da Europa."),
    ("{Ana e Rui} casaram.", "Gosto {deles}.", "Gosto de Ana e Rui."),
    ("{2:Ana} visitou {{2:seu} pai}.", "{Ele} sorriu.", "O pai de Ana sorriu."),
    ("{2:Ana} visitou {o pai {2:dela}}.", "{Ele} sorriu.", "O pai de Ana sorriu."),
    ("{O Dr. Silva} falou.", "Gosto {dele}.", "Gosto do Dr. Silva."),
    ("{A Sra. Leme} saiu com o Sr. Leme.", "Gosto {dela}.", "Gosto da Sra. Leme."),
    ("Entre, {sr. Luís}.", "Gosto {dele}.", "Gosto do sr. Luís."),
    ("Entre, {senhora Matos}.", "{Ela} entrou.", "A senhora Matos entrou."),
    ("{Dona Benta} falou.", "Gosto {dela}.", "Gosto de Dona Benta."),
    ("{Um dos maiores bancos do país} faliu.", "Rui confiava {nele}.", "Rui confiava no banco."),
    ("{Três dos alunos} saíram.", "{Eles} voltaram.", "Os três alunos voltaram."),
    ("{Mais de mil alunos} saíram.", "{Eles} voltaram.", "Os mais de mil alunos voltaram."),
    (
        "O presidente viajou. Rui quer o cargo de {Presidente da Câmara}.",
        "Ninguém gosta {dele}.",
        "Ninguém gosta do Presidente da Câmara.",
    ),
]
POSSESSIVES = [
    (FIRM, "{Seus} lucros dobraram.", "Os lucros da empresa dobraram."),
    (FIRM, "Os {seus} lucros dobraram.", "Os lucros da empresa dobraram."),
    (FIRM, "Rui gosta de {seus} produtos.", "Rui gosta dos produtos da empresa."),
    (FIRM, "Rui gosta dos {seus} produtos.", "Rui gosta dos produtos da empresa."),
    (FIRM, "Em {sua} sede há um museu.", "Na sede da empresa há um museu."),
    (FIRM, "Rui escreveu a {seu} diretor.", "Rui escreveu ao diretor da empresa."),
    (FIRM, "Rui foi à {sua} sede.", "Rui foi à sede da empresa."),
    (FIRM, "Rui passou por {suas} lojas.", "Rui passou pelas lojas da empresa."),
    (FIRM, "Todos {seus} sócios saíram.", "Todos os sócios da empresa saíram."),
    (FIRM, "{Sua} nova fábrica de vidro abriu.", "A nova fábrica de vidro da empresa abriu."),
    (FIRM, "{Seu} lucro anual dobrou.", "O lucro anual da empresa dobrou."),
    (JUDGE, "{Sua} saída do tribunal foi triste.", "A saída do juiz do tribunal foi triste."),
    (JUDGE, "{Sua} ideia de que tudo muda é velha.", "A ideia do juiz de que tudo muda é velha."),
    (ANA, "Rui falou em {seu} nome.", "Rui falou em nome de Ana Reis."),
    (ANA, "Um amigo {seu} chegou.", "Um amigo de Ana Reis chegou."),
    (ANA, "O livro é {seu}.", "O livro é de Ana Reis."),
    (ANA, "Rui é {seu} amigo.", "Rui é amigo de Ana Reis."),
    (ANA, "Saímos antes de {seu} pai chegar.", "Saímos antes de o pai de Ana Reis chegar."),
    (ANA, "Saímos antes do {seu} pai chegar.", "Saímos antes de o pai de Ana Reis chegar."),
    (FIRM, "Rui referiu-se a {sua} história.", "Rui referiu-se à história da empresa."),
    (FIRM, "Graças a {sua} ajuda, Rui venceu.", "Graças à ajuda da empresa, Rui venceu."),
    (FIRM, "Rui visitou a {sua} sede.", "Rui visitou a sede da empresa."),
    (
        FIRM,
        "{Seu} Conselho de Administração reuniu-se.",
        "O Conselho de Administração da empresa reuniu-se.",
    ),
]
CLITICS = [
    (REPORT, "Ana {o} leu.", "Ana leu o relatório."),
    (REPORT, "Ana leu-{o} ontem.", "Ana leu o relatório ontem."),
    (REPORT, "Ana vai publicá-{lo}.", "Ana vai publicar o relatório."),
    (REPORT, "Ana fê-{lo} ontem.", "Ana fez o relatório ontem."),
    (REPORT, "Ana pô-{lo} na mesa.", "Ana pôs o relatório na mesa."),
    (REPORT, "Ana vai pô-{lo} na mesa.", "Ana vai pôr o relatório na mesa."),
    (REPORT, "Nós lemo-{lo} ontem.", "Nós lemos o relatório ontem."),
    (REPORT, "Os alunos leram-{no}.", "Os alunos leram o relatório."),
    (REPORT, "Ana publicá-{lo}-á amanhã.", "Ana publicará o relatório amanhã."),
    (REPORT, "Ana fá-{lo}-ia melhor.", "Ana faria o relatório melhor."),
    (REPORT, "Ana não {o} tinha lido.", "Ana não tinha lido o relatório."),
    (REPORT, "Ana tinha-{o} lido.", "Ana tinha lido o relatório."),
    (REPORT, "Ana não {o} quer ler.", "Ana não quer ler o relatório."),
    (REPORT, "Ana saiu sem {o} ler.", "Ana saiu sem ler o relatório."),
    (REPORT, "Ana deu-{mo} ontem.", "Ana deu-me o relatório ontem."),
    (REPORT, "Ana deu-{lho} ontem.", "Ana deu-lhe o relatório ontem."),
    (REPORT, "Ana deu-no-{lo} ontem.", "Ana deu-nos o relatório ontem."),
    (FIRM, "Ana está {a} vendendo.", "Ana está vendendo a empresa."),
    (FIRMS, "Rui comprou-{as}.", "Rui comprou as empresas."),
    (FIRMS, "Os sócios venderam-{nas}.", "Os sócios venderam as empresas."),
    (JUDGES, "Os alunos viram-{nos}.", "Os alunos viram os juízes."),
    (PUPIL, "Ana mandou-{o} sair.", "Ana mandou o aluno sair."),
    (PUPIL, "Ana deu-{lhe} um livro.", "Ana deu ao aluno um livro."),
    (PUPIL, "Ana {lhe} deu um livro.", "Ana deu ao aluno um livro."),
    (PUPIL, "Ana dar-{lhe}-ia um livro.", "Ana daria ao aluno um livro."),
    (PUPIL, "Foi-{lhe} dado um prêmio.", "Foi dado ao aluno um prêmio."),
    (PUPIL, "O livro foi-{lhe} útil.", "O livro foi útil ao aluno."),
    (FIRMS, "O banco emprestou-{lhes} dinheiro.", "O banco emprestou dinheiro às empresas."),
    (PUPIL, "Ana não {lhe} disse nada.", "Ana não disse nada ao aluno."),
    (PUPIL, "“Saia”, disse-{lhe} Rui Leme.", "“Saia”, disse Rui Leme ao aluno."),
    (PUPIL, "O erro custou-{lhe} caro.", "O erro custou caro ao aluno."),
    (PUPIL, "Ana {o} viu e saiu.", "Ana viu o aluno e saiu."),
    (PUPIL, "Ana beijou-{lhe} a mão.", "Ana beijou a mão ao aluno."),
    (REPORT, "Ana não {to} deu.", "Ana não te deu o relatório."),
    (REPORT, "Ana não no-{lo} deu.", "Ana não nos deu o relatório."),
    (REPORT, "Ana deu-vo-{lo}.", "Ana deu-vos o relatório."),
    (REPORT, "Ana dar-vo-{lo}-á.", "Ana dar-vos-á o relatório."),
    (REPORT, "Ana dar-{lho}-á.", "Ana dar-lhe-á o relatório."),
    (REPORT, "Tu lê-{lo} amanhã.", "Tu lês o relatório amanhã."),
]
WHOLE_VERBS = [
    (REPORT, "Ana vai {publicá-lo}.", "Ana vai publicar o relatório."),
    (REPORT, "Ana {publicá-lo-á}.", "Ana publicará o relatório."),
    (PUPIL, "Ana {deu-lhe} um livro.", "Ana deu ao aluno um livro."),
    (JUDGES, "Os alunos {viram-nos}.", "Os alunos viram os juízes."),
    (JUDGES, "{Leram-no} ontem.", "Os juízes leram-no ontem."),
    (FIRMS, "{Vendeu-as} ontem.", "Vendeu as empresas ontem."),
    (ANA, "{Sentou-se} no banco.", "Ana Reis sentou-se no banco."),
    (ANA, "{Tinha saído} cedo.", "Ana Reis tinha saído cedo."),
]
SUBJECTS = [
    (ANA, "{Disse} que {voltaria}.", "Ana Reis disse que voltaria."),
    (ANA, "Não {voltou}.", "Ana Reis não voltou."),
    (ANA, "Apesar de tudo {voltou}.", "Apesar de tudo Ana Reis voltou."),
    (ANA, "Desde já {aceitou} o cargo.", "Desde já Ana Reis aceitou o cargo."),
    (ANA, "Assim que {chegou}, choveu.", "Assim que Ana Reis chegou, choveu."),
    (ANA, "Em casa, {precisa} de ajuda.", "Em casa, Ana Reis precisa de ajuda."),
    (ANA, "Por fim, {respondeu} a Rui.", "Por fim, Ana Reis respondeu a Rui."),
    (ANA, "Nem {voltou}.", "Ana Reis nem voltou."),
    (ANA, "Talvez {volte} amanhã.", "Ana Reis talvez volte amanhã."),
    (ANA, "Ontem já não se {lembrava} de nada.", "Ontem Ana Reis já não se lembrava de nada."),
    (ANA, "Nunca me {tinha} escrito.", "Ana Reis nunca me tinha escrito."),
    (ANA, "“Volto amanhã”, {disse}.", "“Volto amanhã”, disse Ana Reis."),
    (ANA, "“Volto”, {afirmou} ao jornal.", "“Volto”, afirmou Ana Reis ao jornal."),
    (ANA, "“{Eu} volto”, {disse}.", "“Eu volto”, disse Ana Reis."),
    (ANA, "Ao sair, {disse} a Rui: “Volto”.", "Ao sair, Ana Reis disse a Rui: “Volto”."),
    (f"{ANA}\n— {{Eu}} fico.\n", "{Saiu} logo.", "Ana Reis saiu logo."),
    (ANA, "O livro que {escreveu} vendeu bem.", "O livro que Ana Reis escreveu vendeu bem."),
    (JUDGES, "{Foram} aplaudidos.", "Os juízes foram aplaudidos."),
    (JUDGES, "{Estavam} muito cansados.", "Os juízes estavam muito cansados."),
    (f"{ANA} {{2:O livro}} chegou.", "{Leu}-{2:o} logo.", "Ana Reis leu o livro logo."),
    (f"{ANA} {{2:O livro}} chegou.", "Não {2:o} {leu}.", "Ana Reis não leu o livro."),
]
DOUBTS = [
    (JUDGE, "{Ele} mesmo assinou."),
    (JUDGE, "{Ela} saiu."),
    (JUDGE, "Ao {ele} sair, todos riram."),
    (JUDGE, "Rui disse que {se} feriu."),
    (ANA, "{Eu} fiquei com o {meu} livro."),
    (ANA, "Quando {chegou}, {Ana} sorriu."),
    (FIRM, "Por {sua} vez, o banco recorreu."),
    (FIRM, "{Sua} análise do problema falhou."),
    (FIRMS, "Rui quer vendê-{las} todas."),
    (PUPIL, "O rei mandou-{o} prender."),
    (PUPIL, "Ana pôs-{lhe} a mão no ombro."),
    (PUPIL, "Ana {o} ama e respeita."),
    (PUPIL, "Ana bateu-{lhe}."),
    (JUDGE, "Rui viu-{o} a {ele}."),
    (JUDGE, "{Leu-o} ontem."),
    (JUDGE, "O que é que nos {pode} salvar?"),
    (ANA, "“{Eu} fico. {Estava} cansada.”"),
    ("{A rainha} chegou.", "{Sua} Majestade sorriu."),
    ("{Um dos alunos} saiu, e {2:um dos alunos} ficou.", "{Ele} voltou."),
    ("{Nenhum aluno} saiu.", "{Ele} ficou."),
    ("{Um homem} entrou.", "{É} um homem alto."),
    (ANA, "{Seu} irmão que mora em Lisboa chegou."),
    ("{O irmão que saiu} ligou para {2:o irmão que ficou}.", "{Ele} chorava."),
    ("{O irmão que saiu e o irmão que ficou} brigaram.", "Rui gosta {deles}."),
    ("Rui viu centenas de {alunos}.", "{Eles} corriam."),
    ("{Os estudos} acabaram.", "{Tiveram} de ser feitas."),
    (f"{REPORT} Rui saiu. Ana ficou. A noite caiu. Choveu muito.", "{É} melhor assim."),
    ("{Ele} chegou.", "{Ele} saiu."),
]


@pytest.mark.parametrize(
    ("context", "sentence", "expected"),
    PRONOUNS + ANTECEDENTS + POSSESSIVES + CLITICS + WHOLE_VERBS + SUBJECTS,
)
def test_an_anaphor_is_spelled_out(marked, context, sentence, expected):
    rewritten = retoma.rewrite(marked(f"{context} {sentence}")).rewritten
    assert rewritten == f"{marked(context).text} {expected}"


@pytest.mark.parametrize(("context", "sentence"), DOUBTS)
def test_words_in_doubt_are_left(marked, context, sentence):
    assert retoma.rewrite(marked(f"{context} {sentence}")).edits == ()


@pytest.mark.parametrize(
    "pair",
    [
        "vendê vender", "parti partir", "construí construir", "compô compor", "fá faz", "di diz",
        "trá traz", "fi fiz", "qui quis", "refê refez", "produ produz", "vimo vimos", "tem tens",
        "ama amas", "pedi pedir", "dá dar",
    ],
)  # fmt: skip
def test_a_verb_gets_its_last_letter_back(pair):
    short, whole = pair.split()
    assert without_clitic(short, finite=False) == whole


def test_a_noun_is_made_singular_where_its_spelling_tells():
    known = "alunas ladrões cães jornais papéis homens autores juízes clientes"
    expected = ["aluna", "ladrão", "cão", "jornal", "papel", "homem", "autor", "juiz", "cliente"]
    assert [singular(noun) for noun in known.split()] == expected
    assert not any(map(singular, ["meses", "árvores", "pais", "mães", "porta-vozes"]))
