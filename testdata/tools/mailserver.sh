#!/bin/bash
# Postfix and Dovecot 2.3 on loopback, for tests. Needs root.
# Usage: mailserver.sh install | start DIR BASEPORT | stop DIR
# Ports: BASE+0 imap (STARTTLS), +1 imaps, +2 submission (STARTTLS), +3 submissions, +4 lmtp.
# Users: alice, bob, carol, dora, eric, gus and club at ldb.test, with the passwords alicepw and so on. The CA is DIR/ca.pem.
set -eu
PATH=$PATH:/usr/sbin
cmd=$1
if [ "$cmd" = install ]; then
  if [ ! -e /usr/sbin/policy-rc.d ]; then   # keep the packages from starting their own daemons
    printf '#!/bin/sh\nexit 101\n' >/usr/sbin/policy-rc.d; chmod +x /usr/sbin/policy-rc.d; trap 'rm /usr/sbin/policy-rc.d' EXIT
  fi
  echo 'postfix postfix/main_mailer_type select No configuration' | debconf-set-selections
  DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300 install -y --no-install-recommends \
    dovecot-imapd dovecot-lmtpd postfix openssl
  exit
fi
mkdir -p "$2"; D=$(cd "$2" && pwd); P=${3:-21430}
if [ "$cmd" = stop ]; then
  [ ! -f "$D/pf/main.cf" ] || postfix -c "$D/pf" stop 2>/dev/null || true
  [ -f "$D/run/master.pid" ] || exit 0
  kill "$(cat "$D/run/master.pid")"
  for _ in $(seq 100); do [ -f "$D/run/master.pid" ] || exit 0; sleep .05; done; exit 1
fi
PROTO='imap lmtp' LOGIN=dovenull INT=dovecot INTG=dovecot MU=nobody MG=nogroup
chmod 755 "$D"; mkdir -p "$D/home"; chown "$MU:$MG" "$D/home"; cd "$D"
key='-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2'
openssl req -x509 $key -subj /CN=test-ca -keyout ca.key -out ca.pem 2>/dev/null
openssl req -x509 $key -subj /CN=localhost -CA ca.pem -CAkey ca.key -keyout srv.key -out srv.pem \
  -addext basicConstraints=CA:FALSE -addext subjectAltName=DNS:localhost,IP:127.0.0.1 2>/dev/null
for user in alice bob carol dora eric gus club; do echo "$user@ldb.test:{PLAIN}${user}pw::::::"; done > users; chmod 644 users
cat > dovecot.conf <<CONF
base_dir = $D/run
state_dir = $D/state
log_path = $D/log
listen = 127.0.0.1
hostname = ldb.test
postmaster_address = postmaster@ldb.test
protocols = $PROTO
default_login_user = $LOGIN
default_internal_user = $INT
default_internal_group = $INTG
first_valid_uid = 1
ssl = required
ssl_cert = <$D/srv.pem
ssl_key = <$D/srv.key
auth_mechanisms = plain login xoauth2
auth_failure_delay = 0
mail_location = maildir:~/Maildir
namespace inbox {
  inbox = yes
  mailbox Spam {
    special_use = \\Junk
    auto = create
  }
}
passdb {
  driver = passwd-file
  args = $D/users
}
userdb {
  driver = passwd-file
  args = $D/users
  default_fields = uid=$MU gid=$MG home=$D/home/%n
}
service anvil {
  chroot =
  unix_listener anvil-auth-penalty {
    mode = 0
  }
}
service imap-login {
  chroot =
  inet_listener imap {
    port = $P
  }
  inet_listener imaps {
    port = $((P+1))
  }
}
service auth {
  unix_listener auth-smtp {
    mode = 0666
  }
}
service lmtp {
  inet_listener lmtp {
    port = $((P+4))
  }
}
CONF
dovecot -c "$D/dovecot.conf" </dev/null >"$D/out" 2>&1 || { cat "$D/out"; exit 1; }
mkdir -p pf queue pfdata; chown postfix pfdata
cat > pf/main.cf <<CONF
compatibility_level = 3.6
queue_directory = $D/queue
data_directory = $D/pfdata
maillog_file_prefixes = $D
maillog_file = $D/postfix.log
myhostname = mx.ldb.test
inet_interfaces = 127.0.0.1
inet_protocols = ipv4
mydestination =
alias_maps =
alias_database =
virtual_mailbox_domains = ldb.test
virtual_transport = lmtp:inet:[127.0.0.1]:$((P+4))
default_transport = error:5.1.2 test server does not relay
relay_transport = error:5.1.2 test server does not relay
smtp_dns_support_level = disabled
lmtp_dns_support_level = disabled
smtpd_peername_lookup = no
smtpd_tls_chain_files = $D/srv.key, $D/srv.pem
smtpd_tls_security_level = encrypt
smtpd_sasl_auth_enable = yes
smtpd_sasl_type = dovecot
smtpd_sasl_path = $D/run/auth-smtp
smtpd_relay_restrictions = permit_sasl_authenticated, reject
CONF
# No "smtp" client service is defined, so nothing can leave the machine.
cat > pf/master.cf <<CONF
127.0.0.1:$((P+2)) inet n - n - - smtpd
127.0.0.1:$((P+3)) inet n - n - - smtpd -o smtpd_tls_wrappermode=yes
cleanup unix n - n - 0 cleanup
qmgr unix n - n 300 1 qmgr
tlsmgr unix - - n 1000? 1 tlsmgr
rewrite unix - - n - - trivial-rewrite
bounce unix - - n - 0 bounce
defer unix - - n - 0 bounce
trace unix - - n - 0 bounce
proxymap unix - - n - - proxymap
error unix - - n - - error
retry unix - - n - - error
lmtp unix - - n - - lmtp
anvil unix - - n - 1 anvil
scache unix - - n - 1 scache
postlog unix-dgram n - n - 1 postlogd
CONF
touch -d '1 minute ago' pf/*.cf   # postfix waits for freshly written config to "cool"
postfix -c "$D/pf" start </dev/null >>out 2>&1 || { cat out postfix.log; exit 1; }
ready() { for _ in $(seq 100); do
  if (exec 3<>"/dev/tcp/127.0.0.1/$1" && read -t 2 -r l <&3 && [[ $l == "$2"* ]]) 2>/dev/null; then return; fi; sleep .05
done; cat out log; return 1; }
ready "$P" '* OK'; ready $((P+2)) 220
