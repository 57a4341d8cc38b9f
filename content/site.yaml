search: yes
