// The topic of each paper, decided alone.

type Topic: Case_Based, Genetic_Algorithms, Neural_Networks, Probabilistic_Methods,
            Reinforcement_Learning, Rule_Learning, Theory;

predicate word: Int x Word;
predicate link: Int x Int;
predicate topic: Int x Topic;
hidden: topic;
training: learner = lbfgs, l2 = 0.3;

domain topic(p,t) if word(p,_);
factor oneTopic: if word(p,_): |t: topic(p,t)| == 1;

factor: if word(p,w) add [topic(p,t)] * own(w,t);

// The share of the linked papers that have each word.
define near(p,q) if link(p,q) || link(q,p);
define share(p,w,s) if near(p,q) & word(q,w) & s == |r: near(p,r) & word(r,w)| / |r: near(p,r)|;
factor: if share(p,w,s) add [topic(p,t)] * s * linked(w,t);
