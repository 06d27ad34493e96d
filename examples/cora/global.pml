// Add this to the trained local model: linked papers tend to share a topic, so the known labels
// spread through the graph. The weight was chosen without the test labels.

factor agree: if link(p,q) add [topic(p,t) & topic(q,t)] * 2;
