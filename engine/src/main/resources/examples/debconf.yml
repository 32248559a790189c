- name: Answer Postfix's question before it is installed
  debconf:
    name: postfix
    question: postfix/relayhost
    vtype: string
    value: smtp.example.org
