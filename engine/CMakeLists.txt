othello_layer(engine/rules)
othello_program(othello-engine tool/main.cpp engine_rules)
