{
 "version": "1.0",
 "contestTitle": "十二月模拟赛",
 "contestants": [],
 "tasks": [
  {
   "problemTitle": "求和",
   "sourceFileName": "sum",
   "inputFileName": "sum.in",
   "outputFileName": "sum.out",
   "standardInputCheck": false,
   "standardOutputCheck": false,
   "taskType": 0,
   "subFolderCheck": false,
   "comparisonMode": 1,
   "diffArguments": "--ignore-space-change --text --brief",
   "realPrecision": 3,
   "specialJudge": "",
   "compilerConfiguration": {
    "g++": "C++14 O2",
    "gcc": "default",
    "fpc": "default",
    "python": "default"
   },
   "answerFileExtension": "out",
   "testCases": [
    {
     "fullScore": 20,
     "timeLimit": 1000,
     "memoryLimit": 128,
     "inputFiles": [
      "sum/sum1.in"
     ],
     "outputFiles": [
      "sum/sum1.ans"
     ]
    },
    {
     "fullScore": 20,
     "timeLimit": 1000,
     "memoryLimit": 128,
     "inputFiles": [
      "sum/sum2.in"
     ],
     "outputFiles": [
      "sum/sum2.ans"
     ]
    },
    {
     "fullScore": 40,
     "timeLimit": 1000,
     "memoryLimit": 128,
     "inputFiles": [
      "sum/sum3.in"
     ],
     "outputFiles": [
      "sum/sum3.ans"
     ]
    },
    {
     "fullScore": 20,
     "timeLimit": 1000,
     "memoryLimit": 128,
     "inputFiles": [
      "sum/sum4.in"
     ],
     "outputFiles": [
      "sum/sum4.ans"
     ]
    }
   ]
  },
  {
   "problemTitle": "平均数",
   "sourceFileName": "mean",
   "inputFileName": "mean.in",
   "outputFileName": "mean.out",
   "standardInputCheck": true,
   "standardOutputCheck": true,
   "taskType": 0,
   "subFolderCheck": false,
   "comparisonMode": 3,
   "diffArguments": "--ignore-space-change --text --brief",
   "realPrecision": 3,
   "specialJudge": "",
   "compilerConfiguration": {
    "g++": "default",
    "gcc": "default",
    "fpc": "default",
    "python": "default"
   },
   "answerFileExtension": "out",
   "testCases": [
    {
     "fullScore": 30,
     "timeLimit": 1000,
     "memoryLimit": 128,
     "inputFiles": [
      "mean/mean1.in"
     ],
     "outputFiles": [
      "mean/mean1.ans"
     ]
    },
    {
     "fullScore": 70,
     "timeLimit": 1000,
     "memoryLimit": 128,
     "inputFiles": [
      "mean/mean2.in"
     ],
     "outputFiles": [
      "mean/mean2.ans"
     ]
    }
   ]
  },
  {
   "problemTitle": "拆数",
   "sourceFileName": "pair",
   "inputFileName": "pair.in",
   "outputFileName": "pair.out",
   "standardInputCheck": false,
   "standardOutputCheck": false,
   "taskType": 0,
   "subFolderCheck": true,
   "comparisonMode": 4,
   "diffArguments": "--ignore-space-change --text --brief",
   "realPrecision": 3,
   "specialJudge": "pair/spj.exe",
   "compilerConfiguration": {
    "g++": "C++14 O2",
    "gcc": "default",
    "fpc": "default",
    "python": "default"
   },
   "answerFileExtension": "out",
   "testCases": [
    {
     "fullScore": 25,
     "timeLimit": 1000,
     "memoryLimit": 128,
     "inputFiles": [
      "pair/pair1.in",
      "pair/pair2.in"
     ],
     "outputFiles": [
      "pair/pair1.ans",
      "pair/pair2.ans"
     ]
    },
    {
     "fullScore": 35,
     "timeLimit": 1000,
     "memoryLimit": 128,
     "inputFiles": [
      "pair/pair3.in",
      "1_lemon_SUbtaskDEPENDENCE_fLAg"
     ],
     "outputFiles": [
      "pair/pair3.ans"
     ]
    },
    {
     "fullScore": 40,
     "timeLimit": 1000,
     "memoryLimit": 128,
     "inputFiles": [
      "pair/pair4.in",
      "2_lemon_SUbtaskDEPENDENCE_fLAg"
     ],
     "outputFiles": [
      "pair/pair4.ans"
     ]
    }
   ]
  },
  {
   "problemTitle": "排队",
   "sourceFileName": "line",
   "inputFileName": "line.in",
   "outputFileName": "line.out",
   "standardInputCheck": false,
   "standardOutputCheck": false,
   "taskType": 0,
   "subFolderCheck": false,
   "comparisonMode": 0,
   "diffArguments": "--ignore-space-change --text --brief",
   "realPrecision": 3,
   "specialJudge": "",
   "compilerConfiguration": {
    "g++": "C++14 O2",
    "gcc": "default",
    "fpc": "default",
    "python": "disable"
   },
   "answerFileExtension": "out",
   "testCases": [
    {
     "fullScore": 30,
     "timeLimit": 1000,
     "memoryLimit": 64,
     "inputFiles": [
      "line/line1.in"
     ],
     "outputFiles": [
      "line/line1.ans"
     ]
    },
    {
     "fullScore": 30,
     "timeLimit": 1000,
     "memoryLimit": 256,
     "inputFiles": [
      "line/line2.in"
     ],
     "outputFiles": [
      "line/line2.ans"
     ]
    },
    {
     "fullScore": 40,
     "timeLimit": 300,
     "memoryLimit": 256,
     "inputFiles": [
      "line/line3.in"
     ],
     "outputFiles": [
      "line/line3.ans"
     ]
    }
   ]
  }
 ]
}
