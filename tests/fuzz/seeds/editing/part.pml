include "pas-^local";
without syn^tax;
factor: if parti^cle(a,"は") add [role(p,a,^
