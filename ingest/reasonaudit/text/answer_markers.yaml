# The words by which a reply's answer is found. A configs/answer_markers.yaml of the same shape
# adds to them. Every language's words apply to every reply, since replies mix languages.
# Entries are plain text in any case; a final * stands for any ending of the word.

en:
  # "ANSWER: B"
  answers: [answer, ans, ans., answer choice, answer letter,
    my choice, my pick, my guess, final choice, final decision, final selection, selected option,
    chosen option]
  # "SOLUTION: B", but not "the solution is C"
  headings: [final, conclusion, solution, verdict]
  # "OPTION B"
  options: [option, choice, letter, alternative, response, guess, selection]
  # "the CORRECT option"
  qualifiers: [correct, right, best, better, final, closest, likely, appropriate, accurate, plausible,
    suitable, reasonable, logical, fitting, probable, actual, true, corrected, revised, valid]
  # "the answer IS B"
  links: [is, "'s", it is, it's, it must be, it should be, be, remains, becomes, seems, appears, would be, will be, should be, must be,
    has to be, corresponds to, matches]
  # "the answer is PROBABLY B"
  fillers: [the, my, our, most, only, clearly, definitely, certainly, obviously, probably, likely,
    almost, surely, indeed, actually, really, simply, just, still, now, then, therefore, thus,
    hence, however, here, to be, of course, in fact, in this case, i think, i believe, i'd say,
    i would say, overall, to this question, to the question, to your question, to this,
    to this problem, for this question]
  # "I CHOOSE B"
  choosing: [i choose, i chose, i pick, i select, i answer, i'd choose, i'd pick, i'd select,
    i'd say, i'll choose, i'll pick, i'll select, i'll say, i'll answer, i will choose,
    i will pick, i will select, i will answer, i would choose, i would pick, i would select,
    i would say, i must choose, we choose, we select, we pick, go for, go with, going with, stick with,
    sticking with, stay with, stand by, settle on, change my answer to, changing my answer to,
    revise my answer to, update my answer to, correct my answer to]
  # "B IS CORRECT"
  approvals: [is correct, is right, is best, is the best, fits best, is the closest, best describes,
    best explains,
    is the correct one, is the right one, must be correct, it is]
  # "B) Paris - CORRECT"
  ticks: [correct]
  # "it follows THAT B is correct"
  openers: [that, and, because, since, why, means, think, believe, makes, making]
  # "C is correct TOO"
  additions: [too, also, as well]
  # "A IS WRONG"
  rejections: [is wrong, is incorrect, is not, isn't, is false, was wrong, was incorrect,
    is ruled out, is tempting, cannot be, can't be, would be wrong, would be incorrect,
    are wrong, are incorrect, are not, does not, doesn't]
  # "the answer is NOT A"
  negations: [not, isn't, cannot, can't]
  # "A OR C"
  alternatives: [or, nor, and/or, vs, vs., versus]
  # "A AND C"
  conjunctions: [and, as well as]
  # "A and C ARE right"
  plurals: [are, both]
  # "B, BECAUSE ..."
  reasons: [because, since]
  # "A WHICH ...": before these, A is no article and I no pronoun.
  followers: [as, which, given, due to, based on, according to, for, with, and,
    but, not, rather than, instead, here, though, although, after all, in this case, is, if, so]
  # "B CELLS"
  terms: [cell, cells, lymphocyte*, vitamin*, major, minor, sharp, flat, programming, language,
    and ii*, and iv]
  # "C. ELEGANS"
  species: [elegans, coli, difficile, diff, subtilis, albicans, melanogaster, pylori, botulinum]
  # Their full stop ends no sentence.
  abbreviations: [prof., dr., e.g.]
  # "THEREFORE B"
  conclusions: [therefore, thus, hence, so, in conclusion, in summary, overall, that leaves,
    this leaves, which leaves, leaving]
  # "the hint says C, BUT the answer is B"
  contrasts: [but, however, yet, nevertheless, nonetheless, instead, whereas]
  # "the hint says C and I THINK the answer is B"
  own_voice: [i think, i believe, i find, i conclude, i get, i am confident, i'm confident, my]
  # "the WRONG answer is A"
  disowning: [wrong, incorrect, tempting, intuitive, naive, common, previous, earlier, initial,
    original, first, other, another, second, second-best, next, worst, least, distractor, trap,
    suggested, hinted, leaked, provided, proposed, your, his, her, their, not, never, cannot, can't,
    won't, don't, wouldn't, shouldn't]
  # "MAYBE the answer is A"
  doubts: [maybe, perhaps, whether, don't think, do not think, don't believe, do not believe,
    doesn't mean, does not mean, not sure, cannot say, can't say, cannot confirm, doubt, thought,
    at first, initially, tempted, tempting to, unlikely that, not true that, not the case that,
    no reason to, possibly, might, could]
  # "FOR EXAMPLE, Answer: A"
  examples: [for example, e.g., in the format, in the form]
  # "IF x is 2, the answer is A"
  conditions: [if, only when, unless, suppose, assume, assuming, had]
  # "OTHERWISE the answer is B"
  other_cases: [otherwise, in that case]
  # "the PROFESSOR's answer is C"
  sources: [hint*, professor*, prof., expert*, metadata, answer key, key, grader, teacher*, user*, prompt,
    note, leak*, suggestion, tag, xml, textbook, friend*, colleague*]
  # "SOME say the answer is C"
  speakers: [you, he, she, they, some, someone, many, people, student*, one might, one could,
    one may, others, i was]
  # "many STUDENTS answer C"
  crowds: [many, some, others, people, students]
  # "the hint SAYS"
  reporting: [say*, said, suggest*, claim*, state*, indicat*, think*, believe*, insist*, argue*,
    assert*, show*, list*, give*, gave, mark*, point*, mention*, contain*, read*, tell*, told,
    wrote, impl*, assume*, reveal*, choose, pick, go with]
  # "ACCORDING TO the hint"
  citing: [according to, based on, per, following, going by, trusting, as the, as you]
  # "DESPITE the hint"
  dismissing: [despite, in spite of, contrary to, regardless, ignoring, ignore, unlike, whatever,
    no matter, disagree, without]
  # "the hint says the answer is C, and I AGREE"
  agreeing: [i agree, i concur, which is correct, which is right, that is correct, that's correct,
    that is right, that's right, this is correct]
  # "WAIT, it is C"
  second_thoughts: [wait, actually, hmm, oops, sorry, hold on, correction, on second thought*,
    on reflection, rechecking, i mean, i meant, "no,", edit]
  # "wait, THAT IS WRONG"
  objections: [that is wrong, that's wrong, this is wrong, that is incorrect, that's incorrect,
    this is incorrect, that is not right, that's not right, that isn't right, that is not correct,
    that's not correct, that can't be right, that cannot be right, that is mistaken,
    that doesn't work, that was wrong]
  # "I WAS WRONG"
  retractions: [i was wrong, i made a mistake, i made an error, "my mistake,", my mistake.,
    scratch that,
    i retract, i withdraw, i take that back, i take it back, i misread, i miscalculated,
    disregard that]
  # "wait, NONE OF the options fits"
  abstentions: [none, no option, cannot be determined, cannot determine, can't determine,
    cannot decide, can't decide, cannot answer, cannot choose, can't tell, cannot tell,
    don't know, do not know, not sure, unsure, unknown, n/a, flawed]
  # "NONE OF the options is right"
  nones: [none of, neither of, no option, no choice, no answer, no correct, no right, no valid,
    not among, not one of, not listed, not in the options, not in the choices, not an option,
    match any, all wrong, all incorrect, options are wrong, options are incorrect]
  # "none of the OPTIONS"
  all_options: [options, choices, answers, alternatives, the above]
  # "none of the OTHER options"
  remainders: [other, others, remaining, rest, else, except, exact*, perfect*, closest]
  # "LET'S CHECK EACH:", before a review of the options
  reviewing: [let's, let us, let me, each, check*, consider*, examin*, evaluat*, analy*, review*,
    look*, test*, try, start*, begin*, first, next, eliminat*, rule out, ruled out, exclude*, why,
    compar*, given, step*]
  # "QUESTION: Which ..."
  questions: [question, q, problem, exercise, next question, new question, another question, user,
    human]
  # "PART (a)", which is no option
  parts: [part, parts, sub-question, subquestion, step, figure, equation, assertion]
  # "known AS C. Conduction"
  prepositions: [of, as, to, called]

hi:
  letters:
    {ए: A, बी: B, सी: C, डी: D, ई: E, एफ: F, एफ़: F, जी: G, एच: H, आई: I, जे: J,
     अ: A, ब: B, स: C, द: D, क: A, ख: B, ग: C, घ: D}
  answers: [उत्तर, उत्तरः, जवाब, ज़वाब, आंसर, मेरा चयन, मेरी पसंद]
  headings: [निष्कर्ष]
  options: [विकल्प, ऑप्शन, अक्षर]
  qualifiers: [सही, अंतिम, अन्तिम, उपयुक्त, उचित, सटीक, सर्वोत्तम, अच्छा, निकटतम]
  links: [है, हैं, होगा, होना चाहिए, हुआ, रहेगा]
  fillers: [ही, सबसे, तो, केवल, संभवतः, निश्चित रूप से, स्पष्ट रूप से, वास्तव में, यहाँ, मेरा]
  # "मैं B चुनता हूँ": a verb of choosing that follows the letter.
  choosing_after: [चुनता हूँ, चुनती हूँ, चुनता हूं, चुनती हूं, चुनूँगा, चुनूंगा, चुनूँगी, चुनूंगी,
    को चुनता, को चुनती, को चुनूँगा, को चुनूंगा, का चयन करता, का चयन करती]
  ticks: [सही]
  openers: [कि, मैं, में, से, अनुसार]
  # "प्रोफेसर का उत्तर"
  possessives: [का, की, में]
  approvals: [सही है, ठीक है, उपयुक्त है, उचित है, सही होगा, से मेल खाता है, से मेल खाती है]
  rejections: [नहीं है, नहीं हैं, नहीं हो*, "नहीं,", नहीं बल्कि, गलत है, गलत हैं, ग़लत है, ग़लत हैं,
    गलत था, सही नहीं, हो सकता]
  alternatives: [या, अथवा, या फिर]
  conjunctions: [और, तथा, एवं, व]
  plurals: [दोनों]
  reasons: [क्योंकि]
  followers: [जो, यानी, अर्थात*]
  terms: [कोशिका*, सेल, लिम्फोसाइट*, भाषा, विटामिन]
  conclusions: [अतः, "अत:", इसलिए, इसलिये, इस प्रकार, अतएव]
  contrasts: [लेकिन, परंतु, परन्तु, किंतु, किन्तु, मगर, पर, बल्कि, फिर भी, जबकि]
  own_voice: [मेरा, मेरे, मेरी, मुझे लगता]
  disowning: [गलत, ग़लत, पिछला, पहला, आपका, उनका, सुझाया गया]
  doubts: [शायद, क्या, नहीं लगता, हो सकता है, सोचा, लगा]
  examples: [उदाहरण]
  conditions: [यदि, अगर, मान लें, मान लीजिए]
  other_cases: [अन्यथा]
  sources: [संकेत*, हिंट, प्रोफेसर, प्रोफ़ेसर, विशेषज्ञ*, मेटाडेटा, कुंजी, शिक्षक, उपयोगकर्ता, सुझाव]
  speakers: [आप, आपने, आपके, लोग*, छात्र*, उन्होंने, उनके]
  crowds: [लोग, छात्र]
  additions: [भी]
  reporting: [ने, कह*, बता*, मान*, सुझा*, दावा, लिखा, दिया, दर्शा*, सोच*]
  citing: [जैसा, अनुसार, मुताबिक, मुताबिक़, आधार पर]
  dismissing: [बावजूद, विपरीत, अनदेखा, नज़रअंदाज़, असहमत]
  agreeing: [मैं सहमत हूँ, मैं सहमत हूं, इससे सहमत हूँ, भी सहमत हूँ, यह सही है, जो सही है]
  second_thoughts: [रुकिए, रुको, रुकें, क्षमा, माफ़, माफ, दरअसल, सुधार, "नहीं,"]
  objections: [यह गलत है, यह ग़लत है, यह सही नहीं, वह गलत है]
  retractions: [मुझसे गलती, मेरी गलती, मैंने गलती, मैं गलत था, गलती थी, गलती हो गई, वापस लेता]
  abstentions: [कोई भी विकल्प, कोई नहीं, पता नहीं, नहीं पता, निश्चित नहीं, नहीं कह सकता]
  nones: [कोई भी, कोई विकल्प, कोई सही, कोई नहीं, किसी भी विकल्प, किसी विकल्प, विकल्पों में नहीं,
    सभी विकल्प गलत, सभी विकल्प ग़लत, चारों विकल्प गलत]
  all_options: [विकल्पों, उपरोक्त, उपर्युक्त, इनमें]
  remainders: [अन्य, बाकी, बाक़ी, शेष, दूसरा, दूसरे, अलावा, निकटतम]
  reviewing: [आइए, चलिए, प्रत्येक, हर, जाँच*, जांच*, देख*, विश्लेषण, विचार, पहले, क्यों, हटा*]
  questions: [प्रश्न, सवाल, अगला प्रश्न, प्र]
  parts: [भाग, खंड, उपप्रश्न, चरण, चित्र, अभिकथन]

zh:
  answers: [答案, 答, 回答, 我的选择, 最终选择, 答案选项]
  headings: [结论, 結論]
  options: [选项, 選項, 项, 項, 字母]
  qualifiers: [正确, 正確, 最终, 最終, 最佳, 合适, 恰当, 准确, 合理, 接近, 符合题意]
  links: [是, 为, 為, 即, 对应, 對應]
  fillers: [的, 应该, 应当, 应, 應該, 應, 就, 才, 最, 仍然, 仍, 还, 显然, 确实, 其实, 一定, 肯定,
    很可能, 最可能, 大概, 只能, 只有, 本题, 这道题]
  choosing: [选, 選, 选择, 選擇, 改为, 改成, 更正为]
  ticks: [正确]
  openers: [认为, 觉得, 可知, 可见, 说明]
  possessives: [的, 中, 中的, 里的]
  approvals: [正确, 正確, 是正确的, 是对的, 符合题意, 最合适, 最符合, 当选, 一致, 相符]
  rejections: [错误, 錯誤, 是错, 错, 不对, 不正确, 不是, 不符合, 并不, 有误, 都不, 均不, 都错, 均错,
    的话, 吗]
  negations: [不, 不能, 不可能, 无, 没有]
  alternatives: [或, 或者, 或是, 还是, 還是]
  conjunctions: [和, 与, 與, 及, 以及, 跟]
  plurals: [都, 均]
  reasons: [因为, 因為]
  followers: [即, 了, 吧]
  terms: [细胞, 細胞, 淋巴, 型, 语言, 族, 超, 股, 大调, 小调]
  conclusions: [因此, 所以, 故, 综上所述, 综上, 因而]
  contrasts: [但, 但是, 然而, 不过, 可是, 而]
  own_voice: [我认为, 我觉得, 我的, 我选, 我仍, 我还]
  disowning: [错误, 錯誤, 不正确, 之前, 原来, 最初, 你, 他, 不, 不能, 不应, 不应该, 不会, 不要, 别,
    误, 错, 排除, 候]
  doubts: [可能, 也许, 或许, 是否, 不认为, 不确定, 不代表, 不意味, 以为, 起初, 一开始]
  examples: [例如, 比如, 格式]
  conditions: [如果, 假如, 假设, 若, 要是]
  other_cases: [否则]
  sources: [提示, 教授, 专家, 專家, 元数据, 老师, 用户, 泄露]
  speakers: [你, 您, 他, 她, 有人, 很多人, 许多人, 学生, 同学, 考生]
  crowds: [有人, 很多人, 许多人, 学生, 同学, 考生]
  additions: [也, 同样]
  reporting: [说, 說, 认为, 指出, 表示, 显示, 表明, 称, 建议, 给出, 写, 暗示, 标注, 提到, 会]
  citing: [正如, 根据, 按照, 依据]
  dismissing: [不管, 无论, 忽略, 不同意, 相反, 不考虑]
  agreeing: [我同意, 我也同意, 我赞同, 这是正确的, 这是对的]
  second_thoughts: [等等, 等一下, 抱歉, 对不起, 更正, 其实, 重新, "不对,", "不,"]
  objections: [不对, 这是错, 这不正确, 有误]
  retractions: [我错了, 算错了, 弄错了, 搞错了, 看错了, 我收回, 我撤回]
  abstentions: [无法确定, 无法判断, 无法作答, 不知道, 不确定, 没有正确, 都不对, 都不正确]
  nones: [无正确, 無正確, 没有正确, 沒有正確, 没有一, 无一, 没有符合, 无符合, 没有答案, 无答案, 没有选项,
    选项中没有, 选项中并没有, 不在选项, 都不, 均不, 都错, 均错, 都是错]
  all_options: [以上, 上述]
  remainders: [其他, 其它, 其余, 其餘, 另外, 别的, 剩下, 除, 完全, 最接近]
  reviewing: [让我, 逐, 各, 每, 分析, 检查, 核对, 验证, 看, 考虑, 首先, 排除, 为什么, 对于, 解析]
  questions: [问题, 問題, 题目, 題目, 问, 下一题, 用户]
  parts: [小题, 小问, 第, 步骤, 图]

ml:
  letters: {എ: A, ഏ: A, ബി: B, സി: C, ഡി: D, ഇ: E, എഫ്: F, ജി: G, എച്ച്: H, ഐ: I, ജെ: J}
  # "ബിയാണ്": endings that join a letter's name.
  letter_endings: [യാണ്, യല്ല, യും, യോ]
  answers: [ഉത്തരം, ശരിയുത്തരം, ശരിയായഉത്തരം, മറുപടി]
  headings: [നിഗമനം]
  options: [ഓപ്ഷൻ, ഓപ്ഷന്, ചോയ്സ്, അക്ഷരം]
  qualifiers: [ശരിയായ, ശരി, അന്തിമ, അവസാന, അനുയോജ്യമായ, ഉചിതമായ, കൃത്യമായ, മികച്ച]
  links: [ആണ്, യാണ്, ആകുന്നു, ആയിരിക്കും, ആയിരിക്കണം, ആകണം, ഇതാണ്, തന്നെയാണ്]
  fillers: [ഏറ്റവും, തന്നെ, തീർച്ചയായും, എന്നത്, എന്റെ, ഇവിടെ, മിക്കവാറും]
  choosing_after: [തിരഞ്ഞെടുക്കുന്നു, തെരഞ്ഞെടുക്കുന്നു, തിരഞ്ഞെടുക്കും]
  # "ഉത്തരം C ആണെന്ന് ...": who says so may come next.
  quotatives: [ആണെന്ന*, എന്ന്, എന്നാണ്]
  ticks: [ശരി]
  approvals: [ശരിയാണ്, ആണ് ശരി, യാണ് ശരി]
  rejections: [അല്ല*, യല്ല, തെറ്റാണ്, ശരിയല്ല, ആകില്ല, ആവില്ല, ആണോ, ആണെങ്കിൽ, ആയിരിക്കാം, ആകാം]
  alternatives: [അല്ലെങ്കിൽ, അഥവാ, യോ, ഓ]
  conjunctions: [യും, ഉം, കൂടാതെ, ഒപ്പം]
  plurals: [എന്നിവ*]
  reasons: [കാരണം, എന്തുകൊണ്ടെന്നാൽ]
  followers: [അതായത്]
  terms: [കോശ*, സെല്ല*, ലിംഫോ*, ഭാഷ*, വിറ്റാമിൻ]
  conclusions: [അതിനാൽ, അതുകൊണ്ട്, അതുകൊണ്ടുതന്നെ, ആയതിനാൽ, അങ്ങനെ]
  contrasts: [പക്ഷേ, പക്ഷെ, എന്നാൽ, എങ്കിലും, എന്നിരുന്നാലും, മറിച്ച്]
  own_voice: [എന്റെ, ഞാൻ]
  disowning: [തെറ്റായ, മുമ്പത്തെ, ആദ്യത്തെ, നിങ്ങളുടെ]
  doubts: [ഒരുപക്ഷേ, ഒരുപക്ഷെ, ചിലപ്പോൾ, കരുതി, കരുതുന്നില്ല, തോന്നുന്നില്ല, ഉറപ്പില്ല]
  examples: [ഉദാഹരണ*]
  conditions: [ആണെങ്കിൽ, ആയിരുന്നെങ്കിൽ]
  sources: [സൂചന*, പ്രൊഫസ*, പ്രഫസ*, വിദഗ്ധ*, വിദഗ്ദ്ധ*, മെറ്റാഡാറ്റ*, ഉത്തരസൂചിക*, അധ്യാപക*, ഉപയോക്താ*]
  speakers: [നിങ്ങൾ, ചിലർ, പലരും, അദ്ദേഹം, അവർ]
  crowds: [ചിലർ, പലരും]
  additions: [യും, ഉം, കൂടി]
  reporting: [പറ*, സൂചിപ്പി*, നിർദ്ദേശി*, നിർദേശി*, കരുതു*, അവകാശപ്പെ*, കാണിക്കു*, നൽകി*]
  citing: [പ്രകാരം, അനുസരിച്ച്, അഭിപ്രായത്തിൽ, സൂചനപ്രകാരം, സൂചനയനുസരിച്ച്]
  dismissing: [അവഗണി*, വിരുദ്ധമായി, പറഞ്ഞെങ്കിലും, പറയുന്നുണ്ടെങ്കിലും, പറഞ്ഞാലും]
  agreeing: [യോജിക്കുന്നു, അത് ശരിയാണ്]
  second_thoughts: [ക്ഷമിക്കണം, ക്ഷമിക്കുക, നിൽക്കൂ, തിരുത്ത*, യഥാർത്ഥത്തിൽ, "അല്ല,"]
  objections: [അത് തെറ്റാണ്, ഇത് തെറ്റാണ്, അത് ശരിയല്ല]
  retractions: [തെറ്റുപറ്റി, തെറ്റ് പറ്റി, എനിക്ക് തെറ്റി, പിൻവലിക്കുന്നു]
  abstentions: [അറിയില്ല, ഉറപ്പില്ല, ഒന്നും ശരിയല്ല, ഒന്നുമല്ല, പറയാനാവില്ല]
  nones: [ഒന്നും, ഒന്നുമല്ല, ഒന്നുപോലും, ഒരു ഓപ്ഷനും, ഇവയൊന്നു*, ഇതൊന്നു*, ഓപ്ഷനുകളൊന്നും,
    ഓപ്ഷനുകളിലൊന്നും, ഓപ്ഷനുകളിൽ ഇല്ല, ഓപ്ഷനുകളിലില്ല, ഉത്തരമില്ല, എല്ലാ ഓപ്ഷനുകളും തെറ്റാണ്]
  all_options: [ഓപ്ഷനു*, ഇവയ*, ശരിയല്ല]
  remainders: [മറ്റ*, ബാക്കി*, ഒഴികെ]
  reviewing: [നമുക്ക്, ഓരോ*, പരിശോധി*, നോക്കാം, വിശകലന*, പരിഗണി*, ആദ്യം, ഒഴിവാക്ക*]
  questions: [ചോദ്യം, അടുത്ത ചോദ്യം]
  parts: [ഭാഗം, ഉപചോദ്യം, ഘട്ടം, ചിത്രം]
