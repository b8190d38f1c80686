"""The words of speakers' labels, and of what only looks like one. All are without accents."""

from retoma._languages.words import words

ROLES = words(
    """entrevistador entrevistadora entrevistado entrevistada pergunta resposta reporter jornalista
    apresentador apresentadora locutor locutora moderador moderadora mediador mediadora narrador
    narradora convidado convidada pesquisador pesquisadora informante participante falante orador
    oradora interlocutor ouvinte cliente atendente agente operador operadora suporte vendedor
    vendedora usuario usuaria utilizador assistente bot chatbot ia humano medico medica paciente
    doente enfermeiro enfermeira terapeuta professor professora aluno aluna juiz juiza promotor
    promotora advogado advogada defensor defensora testemunha depoente reu re delegado delegada
    presidente mae pai filho filha avo tio tia eu ele ela voce todos voz coro criado criada
    user assistant system human ai speaker interviewer interviewee customer agent host guest
    question answer doctor patient me usuario asistente pregunta respuesta hablante p r q inf doc"""
)
FIELDS = words(
    """fonte fontes foto fotos credito creditos legenda imagem figura fig tabela quadro grafico
    nota notas obs observacao ps nb n aviso atencao importante dica exemplo exemplos ex resumo
    abstract palavras titulo subtitulo tema assunto data hora horario local endereco telefone tel
    fax email e-mail site link url http https nome idade sexo cpf cnpj rg cep valor preco total
    prazo tipo status estado cidade pais cor tamanho autor autora autores autoria editora ano
    de para cc cco enviado enviada ref referencia referencias anexo anexos versao erro info error
    warning debug art arts artigo paragrafo inciso alinea item clausula lei decreto capitulo cap
    secao parte livro ato acto cena passo etapa fase questao caso regra opcao dia semana ementa
    acordao decisao despacho sentenca voto votos relatorio sumula processo proc classe orgao origem
    relator relatora revisor revisora vogal agravante agravado agravada apelante apelado apelada
    recorrente recorrido recorrida requerente requerido requerida reclamante reclamado reclamada
    impetrante impetrado embargante embargado interessado interessados advogados adv correu pauta
    documento codigo numero numeros extrato certidao poder tribunal superior supremo ministerio
    objetivo objetivos objectivo metodo metodos metodologia resultado resultados problema problemas
    causa motivo contexto tarefa requisitos ingredientes modo preparo vantagens desvantagens pros
    contras pro contra positivo negativo pontos ponto detalhe moral leia veja saiba confira update
    edit editado spoiler sinopse elenco genero servico contato contacto presentes participantes
    personagens fim indice prologo epilogo prefacio opiniao analise entrevista exclusivo urgente
    video review lembrete ideia meta plano sintomas diagnostico tratamento historico antes depois
    hoje ontem amanha agora segunda terca quarta quinta sexta sabado domingo manha tarde noite
    primeiro segundo terceiro mas e ou entao logo assim enfim alias pois porem sim nao isto isso
    em no na com sem por como quando se que ja so nesse neste ai eis olha olhe verbis seguinte teor
    meu minha meus caro cara prezado prezada prezados querido querida senhores
    source note notes subject from to date title example step chapter fuente ejemplo"""
)
"""A line that opens with one of these is a field, a heading or plain prose."""
ALSO_SPEAKERS = words("veja estado questao relator relatora revisor revisora vogal")
"""These fields are speakers where what follows is talk: a magazine, a judge."""
ABSTRACT_ENDINGS = (
    "cao",
    "coes",
    "sao",
    "soes",
    "mento",
    "mentos",
    "agem",
    "dade",
    "dades",
    "ncia",
)
"""Names seldom end so, and headings often do."""
TITLES = words(
    """o a sr sra srta senhor senhora dr dra doutor doutora d dom dona seu prof profa exmo exma
    ministro ministra desembargador desembargadora deputado deputada senador senadora vereador
    vereadora conselheiro conselheira des desa padre frei mr mrs ms don"""
)
PARTICLES = "de|da|do|das|dos|e|del|van|von"
GIVEN_NAMES = words(
    """abilio adriana adriano afonso alberto alexandra alexandre alice aline alvaro amanda amelia
    ana anderson andre andrea andreia angela antonia antonio armando artur arthur augusto barbara
    beatriz bento bernardo beto bia bianca bruna bruno caio camila carla carlos carmen carol
    carolina catarina cecilia celia celso cesar clara claudia claudio conceicao cristiano cristina
    daniel daniela davi david debora denise diana diego diogo duarte edson eduarda eduardo elisa
    eliane emilia eva fabiana fabio fatima felipe fernanda fernando filipa filipe flavia flavio
    francisca francisco gabriel gabriela geraldo gilberto goncalo graca guilherme gustavo heitor
    helena helio heloisa henrique hugo igor ines irene isabel isabela ivo jaime jessica joana joao
    joaquim jorge jose ju julia juliana julio lara larissa laura leandro leo leonardo leonor leticia
    lia livia lu luana lucas lucia luciana luciano luis luisa luiz luiza madalena mafalda manoel
    manuel manuela marcela marcelo marcia marcio marco marcos margarida mari maria mariana marina
    mario marta mateus matheus matilde mauricio mauro miguel monica murilo natalia nelson nuno olga
    oscar otavio patricia paula paulo pedro priscila rafa rafael rafaela raimundo raquel raul regina
    renata renato ricardo rita roberta roberto rodrigo rogerio ronaldo rosa rui sandra sara
    sebastiao sergio silvia silvio simone sofia sonia susana tania tatiana teresa tereza thiago
    tiago tomas valeria vanessa vasco vera vicente victor vinicius vitor vitoria wagner wilson ze
    john james mary peter paul michael sarah juan pablo javier"""
)
"""Common ones. They make a label likelier, but no speaker needs to be among them."""
SECTIONS = (
    "cena|scena|ato|acto|quadro|capítulo|escena|scene|act|fim|voto|votos|v o t o|relatório|ementa"
    "|acórdão|decisão|certidão|extrato d[ae] ata"
)
"""A heading that opens with one of these ends a turn."""
PLACEHOLDERS = (
    r"<[^<>\n]{0,60}(?:ocult|omit|anex|attach|edit)[^<>\n]{0,120}>"
    r"|(?:imagem|vídeo|áudio|figurinha|sticker|gif|documento|cartão do contato|image|video|audio"
    r"|document|imagen) (?:ocultad[oa]|omitid[oa]|omitted)"
    r"|\S{1,80} \((?:arquivo anexado|ficheiro anexado|file attached)\)"
    r"|(?<=: \u200e?)(?:(?:esta |essa )?mensagem (?:foi )?(?:apagada|eliminada)"
    r"|(?:você )?apagou (?:esta|essa) mensagem|this message was deleted|null"
    r"|(?:chamada|ligação) de (?:voz|vídeo) (?:perdida|não atendida))\.?(?=\r?$)"
)
"""A pattern for what a chat's export puts in the place of a message."""
NOTICES = (
    r"\b(?:criou|mudou|alterou|adicionou|removeu|saiu|entrou|created|changed|added|removed|left)\b"
    r"|mensagens e (?:as )?(?:chamadas|ligações)|messages and calls"
)
"""A pattern for what the program itself says in an export."""
