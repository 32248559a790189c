# What the packages would bring, without which a dry run cannot show its edits.

case $family in
  debian) mkdir -p /etc/mysql/mariadb.conf.d ;;
  *)
    mkdir -p /etc/my.cnf.d
    echo 'makestep 1.0 3' | put /etc/chrony.conf ;;
esac
