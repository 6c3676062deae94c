time: 20s
subtasks:
  - {id: 1, score: 30, type: sum, cases: [{input: 1.in, output: 1.out}, {input: 2.in, output: 2.out}]}
  - {id: 2, score: 70, if: [1], time: 25s, memory: 64m, cases: [{input: 3.in, output: 3.out}]}
